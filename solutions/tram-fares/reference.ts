export class FareCard {
  private readonly charges: { minute: number; amount: number }[] = [];
  private oldest = 0;
  private now = 0;

  constructor(private left: number) {}

  wait(minutes: number): void {
    this.now += minutes;
    while (this.oldest < this.charges.length && this.charges[this.oldest]!.minute <= this.now - 60)
      this.left += this.charges[this.oldest++]!.amount;
  }

  ride(fare: number): number {
    const amount = Math.min(fare, this.left);
    this.left -= amount;
    this.charges.push({ minute: this.now, amount });
    return amount;
  }
}
