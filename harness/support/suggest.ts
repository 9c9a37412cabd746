import { distance } from "fastest-levenshtein";

/** ` Did you mean "x"?` for the known word nearest to a misspelt one, or nothing. */
export function didYouMean(word: string, known: readonly string[]): string {
  const plain = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  const typed = plain(word).slice(0, 60);
  const cost = (candidate: string): number => {
    const other = plain(candidate);
    const edits = distance(typed, other);
    return typed.length > 2 && (other.startsWith(typed) || typed.startsWith(other)) ? Math.min(edits, 2) : edits;
  };
  const [best] = [...known].sort((a, b) => cost(a) - cost(b));
  return best !== undefined && cost(best) <= Math.max(2, typed.length / 3) ? ` Did you mean "${best}"?` : "";
}
