// @expect TLE small=AC score=40
// The same scan as brute.ts.
import java.util.Scanner;

public class Scan {
  static int takeRoom(boolean[][] taken) {
    for (int room = 0; room < taken.length; room++) {
      for (int floor = 0; floor < taken[room].length; floor++) {
        if (taken[room][floor]) continue;
        taken[room][floor] = true;
        return (floor + 1) * 100 + room + 1;
      }
    }
    throw new IllegalStateException("The hotel is full.");
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    StringBuilder out = new StringBuilder();
    for (int questions = in.nextInt(); questions > 0; questions--) {
      int height = in.nextInt(), width = in.nextInt(), guests = in.nextInt();
      boolean[][] taken = new boolean[width][height];
      for (int guest = 1; guest < guests; guest++) takeRoom(taken);
      out.append(takeRoom(taken)).append('\n');
    }
    System.out.print(out);
  }
}
