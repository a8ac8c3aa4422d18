target_sources(hqctool PRIVATE command.c calculator.c compare.c eval.c operands.c print.c)
