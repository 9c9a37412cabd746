# @expect RE
print(1 // 0)
