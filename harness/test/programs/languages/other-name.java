// @expect AC
package boj.p1;
import java.util.Scanner;
/* public class Decoy { static void main( */
class Helper { static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); } }
public class 합계 {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int[] most = new int[30_000_000];
    int total = Helper.depth(1_000_000) - 1_000_000 + most[7];
    for (int n = in.nextInt(); n > 0; n--) total += in.nextInt();
    System.out.println(total);
  }
}
