/* Each representation's operations, as ratios to those of a flat field. */
#ifndef BENCH_FIELDS_RATIOS_H
#define BENCH_FIELDS_RATIOS_H

void report_ratios(double seconds);

#endif
