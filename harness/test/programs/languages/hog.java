// @expect MLE
public class Main { public static void main(String[] args) { System.out.println(new long[200_000_000].length); } }
