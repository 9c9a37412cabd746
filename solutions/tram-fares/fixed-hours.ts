// @expect WA
// It gives the whole cap back an hour after the first ride, though later charges still count.
export class FareCard {
  private spent = 0;
  private sinceFirstRide = 0;

  constructor(private readonly cap: number) {}

  wait(minutes: number): void {
    if (this.spent > 0) this.sinceFirstRide += minutes;
    if (this.sinceFirstRide >= 60) [this.spent, this.sinceFirstRide] = [0, 0];
  }

  ride(fare: number): number {
    const amount = Math.min(fare, this.cap - this.spent);
    this.spent += amount;
    return amount;
  }
}
