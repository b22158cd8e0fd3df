oncemore_tests(oncemore_formula m)
