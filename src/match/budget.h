/*
 * The evaluator fails at its limits, and the matcher has to fail where it does. But the matcher
 * works on pieces of an evaluation and cannot count exactly. So each piece keeps to a budget, and
 * the budgets together stay under the limits. Past its budget a piece is "unsure", and the pair is
 * evaluated from the start. Steps are the exception: an evaluation may use any number of pieces,
 * so it can run out of steps where no piece does, and the matcher then still has an answer.
 */
#ifndef CLASSAD_BUDGET_H
#define CLASSAD_BUDGET_H

#include "lang/eval.h"

/* For specialising one attribute. */
#define PIECE_REFERENCES 30
#define PIECE_DEPTH 150
#define PIECE_STEPS (EVAL_MAX_STEPS / 16)

/* A slot's clause leads to the job, and from there this often to a slot and back to the job. */
#define MAX_ROUND_TRIPS 2
#define MAX_PIECES (2 + 2 * MAX_ROUND_TRIPS)

static inline void
budget_restart(Eval *eval, int references, int depth)
{
	eval->references = EVAL_MAX_REFERENCES - references;
	eval->depth = EVAL_MAX_DEPTH - depth;
	eval->steps = EVAL_MAX_STEPS - PIECE_STEPS;
	eval->next_check = 0;
	eval->failure = FAILURE_NONE;
}

static inline void
budget_for_piece(Eval *eval)
{
	budget_restart(eval, PIECE_REFERENCES, PIECE_DEPTH);
}

/* For opaque code, which may lie beneath any chain of pieces. */
static inline void
budget_beneath_pieces(Eval *eval)
{
	budget_restart(eval, EVAL_MAX_REFERENCES - MAX_PIECES * (PIECE_REFERENCES + 1),
				   EVAL_MAX_DEPTH - MAX_PIECES * (PIECE_DEPTH + 1));
}

#endif
