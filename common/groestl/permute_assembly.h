/* A kernel (state.h) on tables in generated assembly, which a .S file at the top of the directory
 * includes. The addresses depend on the message. */
#include "columns.h"

#define permute_p CRYPTO_NAMESPACE(kernel_p)
#define permute_q CRYPTO_NAMESPACE(kernel_q)
void permute_p(matrix *p);
void permute_q(matrix *q);

ALWAYS_INLINE void permute_both(matrix *p, matrix *q) { permute_p(p), permute_q(q); }
