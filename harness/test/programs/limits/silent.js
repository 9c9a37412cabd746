// @expect WA

