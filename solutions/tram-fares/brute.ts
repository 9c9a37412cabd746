// @expect TLE
export class FareCard {
  private readonly charges: { minute: number; amount: number }[] = [];
  private now = 0;

  constructor(private readonly cap: number) {}

  wait(minutes: number): void {
    this.now += minutes;
  }

  ride(fare: number): number {
    const recent = this.charges.filter(({ minute }) => this.now - minute < 60);
    const amount = Math.min(fare, this.cap - recent.reduce((total, charge) => total + charge.amount, 0));
    this.charges.push({ minute: this.now, amount });
    return amount;
  }
}
