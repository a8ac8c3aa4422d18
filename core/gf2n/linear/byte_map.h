/*
 * The contract of the linear kernels' primitives: a GF(2)-linear map on bytes, applied to every
 * lane of a vector. No time may depend on the map or on a lane.
 *
 * Each arch/kernels_*.c defines the two types, the four functions and BYTE_MAP_IS_DEFINED before
 * it includes impl/kernels.h, so that the compiler holds it to the declarations. Without them the
 * body compiles, but cannot be linked.
 *
 *     byte_vector   uint64_t, or a vector of them
 *     byte_map      a map, in whichever form is fastest to apply
 */
#ifndef GF2N_LINEAR_BYTE_MAP_H
#define GF2N_LINEAR_BYTE_MAP_H

#include <stddef.h>
#include <stdint.h>

#ifndef BYTE_MAP_IS_DEFINED
typedef uint64_t byte_vector;
typedef uint64_t byte_map;
#endif

/* NOLINTBEGIN(readability-redundant-declaration): they are what checks the definitions */

/* The map that sends bit j to byte j of `images`. */
byte_map byte_map_from(uint64_t images);

byte_vector byte_map_apply(const byte_map *map, byte_vector bytes);

/*
 * In each run of sixteen bytes, or in a word if that is all, the bytes a0 b0 a1 b1 … of the lower
 * (0) or upper (1) halves. The side is a constant.
 */
byte_vector byte_zip(byte_vector a, byte_vector b, size_t side);

/*
 * In each run of 2·`words` words, swaps the upper half of a with the lower half of b. `words` is a
 * power of two, and the run fits a vector.
 */
void exchange_words(byte_vector *a, byte_vector *b, size_t words);

/* NOLINTEND(readability-redundant-declaration) */

#endif
