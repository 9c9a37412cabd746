# @expect AC
import decimal, threading
from _adder import add
input()
threading.Thread(target=lambda: print(add(input()))).start()
