#include "match/budget.h"
#include "match/fold.h"
#include "match/probe.h"

static const Term *bind_job_attribute(Probe *probe, Symbol *symbol);

static const Term *
bind(Probe *probe, const Term *term)
{
	Eval *eval = &probe->specialiser.eval;
	Fold fold;

	if (!(term->holds & HOLDS_ATTRIBUTE))
		return term;
	if (term->kind == TERM_ATTRIBUTE)
		return term->side == SIDE_SLOT ? slot_index_column(&probe->index, term->symbol)
									   : bind_job_attribute(probe, term->symbol);

	fold = term->kind == TERM_CALL ? fold_call(eval, term->function, term->side, term->count)
								   : fold_operator(eval, term->op, term->count);
	for (int i = 0; i < term->count; i++)
		if (fold_wants(&fold))
			fold_add(&fold, bind(probe, term->operands[i]));
	return fold_end(&fold);
}

static const Term *
bind_job_attribute(Probe *probe, Symbol *symbol)
{
	if (symbol->job_number != probe->job_number)
	{
		Eval *eval = &probe->specialiser.eval;
		int64 steps = eval->steps;
		Failure failure = eval->failure;

		symbol->job_term = bind(probe, specialise_attribute(&probe->specialiser, &symbol->name));
		symbol->job_number = probe->job_number;

		/* That had a budget of its own. */
		eval->steps = steps;
		eval->failure = failure;
		eval->next_check = 0;
	}
	return symbol->job_term;
}

const Term *
bind_job_id(Probe *probe, NameId id)
{
	AdName name = name_from_id(id);

	return bind_job_attribute(probe, terms_symbol(&probe->terms, &name));
}

const Term *
bind_term(Probe *probe, const Term *term)
{
	budget_for_piece(&probe->specialiser.eval);
	return bind(probe, term);
}
