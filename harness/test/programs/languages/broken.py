# @expect CE
print(6
