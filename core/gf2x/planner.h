/* Choosing a plan: a model of what one costs, and the search that the model guides. */
#ifndef GF2X_PLANNER_H
#define GF2X_PLANNER_H

#include "gf2x/kernels.h"

/* The least leaf that holds `bytes`, in limbs, or zero if none does. */
size_t gf2x_leaf_for(const gf2x_kernels *kernels, size_t bytes);

/* How many 64-bit carry-less products the plan makes. */
uint64_t gf2x_plan_word_products(const gf2x_kernels *kernels, const gf2x_plan *plan);

/* An estimate in cycles. The plan must fit operands of `bytes`. */
uint64_t gf2x_plan_cost(const gf2x_kernels *kernels, const gf2x_plan *plan, size_t bytes);

/* The plan tuned for this length if there is one, else the cheapest by the model. */
gf2x_plan gf2x_plan_for(const gf2x_kernels *kernels, size_t bytes);

#endif
