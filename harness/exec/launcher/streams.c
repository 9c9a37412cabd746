/* Keeping stderr, and passing a dialogue between two programs. */
#include "launcher.h"

/* Far longer than a process takes to go from closing its files to its exit. */
#define LIVES_ON_US 300000

void keep(struct capture *capture, const void *bytes, long count) {
  for (const unsigned char *byte = bytes; count-- > 0; byte++, capture->total++) {
    if (capture->total < KEPT_BYTES) capture->head[capture->total] = *byte;
    else capture->tail[capture->total % KEPT_BYTES] = *byte;
  }
}

/* Reads once. Returns the count, 0 at the end, or -1 if nothing is waiting. */
int drain(int from, struct capture *capture) {
  static char buffer[65536];
  ssize_t count = read(from, buffer, sizeof buffer);
  keep(capture, buffer, count);
  return count;
}

void print_capture(const char *key, const struct capture *capture) {
  long long total = capture->total, tail = total > 2 * KEPT_BYTES ? total - KEPT_BYTES : KEPT_BYTES;
  printf("\"%s\":{\"bytes\":%lld,\"head\":\"", key, total);
  for (long long at = 0; at < total && at < KEPT_BYTES; at++) printf("%02x", capture->head[at]);
  printf("\",\"tail\":\"");
  for (long long at = tail; at < total; at++) printf("%02x", capture->tail[at % KEPT_BYTES]);
  printf("\"}");
}

/*
 * Moves what can be moved without waiting. The receiver sees the end of its input only once the sender's exit is on
 * record, so which side ended first is never a race. An interactor that closes its output and lives on is the exception.
 * Words for a receiver that has gone are dropped, so that the sender is spared SIGPIPE.
 */
void pump(struct relay *relay, struct run *sender, char mark, struct capture *transcript) {
  int dry = relay->from < 0;
  if (relay->start == relay->end && !dry) {
    ssize_t count = read(relay->from, relay->buffer, sizeof relay->buffer);
    dry = count <= 0;
    if (count == 0) close(relay->from), relay->from = -1, relay->closed_us = now_us();
    if (count > 0) {
      relay->start = 0, relay->end = count;
      sender->written += count;
      keep(transcript, (char[]){0, mark}, 2);
      keep(transcript, relay->buffer, count);
    }
  }
  if (relay->start < relay->end) {
    ssize_t count = write(relay->to, relay->buffer + relay->start, relay->end - relay->start);
    if (count >= 0) relay->start += count;
    else if (errno != EAGAIN) relay->start = relay->end;
  } else if (dry && relay->to >= 0 &&
             (sender->ended || (mark == '<' && relay->from < 0 && now_us() - relay->closed_us > LIVES_ON_US))) {
    close(relay->to), relay->to = -1;
  }
}
