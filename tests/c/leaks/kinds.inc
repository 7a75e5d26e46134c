/* Begins each file of assembly that goes with kinds.c. A kind gets the address of the secret. */
#ifdef LEAKS
#define PICK(leak, twin) leak
#else
#define PICK(leak, twin) twin
#endif

  .macro kind name
  .section .data.rel.ro.kinds, "aw"
  .subsection 0
  .dc.a \name
  .text
  .balign 4
  .type \name, %function
\name:
  .endm

  .section .note.GNU-stack, "", %progbits
  .section .data.rel.ro.kinds, "aw"
  .subsection 1
  .dc.a 0
  .subsection 0
  .balign 8
  .globl assembly_kinds
assembly_kinds:
