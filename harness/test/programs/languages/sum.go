// @expect AC
package main

import "fmt"

func main() {
	var n, a, b, c int
	fmt.Scan(&n, &a, &b, &c)
	fmt.Println(a + b + c)
}
