/* Names of attributes, scopes and functions that lead nowhere, or to the wrong ad. */
#include "config/lint/shape.h"
#include "lang/function.h"

#define MOST_ARGUMENTS 8 /* that a function needs at least */

static const char *
side_name(Side side)
{
	return side == SIDE_SLOT ? "slot" : "job";
}

/* Names that come to mind more easily than the right ones. */
static const char *
name_in_full(Bytes name)
{
	static const char *const names[][2] = {{"Universe", "JobUniverse"},
										   {"RequestMem", "RequestMemory"},
										   {"RequestCores", "RequestCpus"},
										   {"AccountGroup", "AccountingGroup"}};

	for (size_t i = 0; i < lengthof(names); i++)
		if (text_is(name, names[i][0]))
			return names[i][1];
	return NULL;
}

static void
check_spelling(Linter *linter, Code code, Bytes name)
{
	Guess guess = guess_for(name);

	guess.edits = Max(guess.edits, name.length >= 3);
	guess_among(&guess, &linter->attributes);

	/* A short name of a site's own is too often near some other, unless it only lacks a letter. */
	if (name.length < 5 && !(guess.best && (int) strlen(guess.best) > name.length))
		return;
	guess_among(&guess, &linter->advertised);
	guess_among(&guess, &linter->from_job);
	guess.edits = Min(guess.edits, 1);
	guess_among(&guess, &linter->pool_attributes);
	for (int id = 0; name.length >= 10 && id < DICTIONARY_SIZE; id++)
		guess_try(&guess, dictionary[id]);
	guess.best = guess.best ? guess.best : name_in_full(name);
	if (guess.best)
		lint_warning(linter, place_of_code(linter, code), "misspelt-attribute",
					 psprintf("no ad is known to have %s", word_string(name)),
					 did_you_mean(guess.best));
}

static bool
may_come_from_elsewhere(const Linter *linter)
{
	return linter->has_include || words_have(&linter->written, BYTES("STARTD_CRON_JOBLIST"));
}

/* Whether the name is a macro, where an attribute of the slot was expected. */
static bool
check_unadvertised(Linter *linter, Code code, Reference reference)
{
	const char *name = word_string(reference.name);

	if (reference.scope == NAME_TARGET || linter->subject.role->my == SIDE_ANY ||
		!config_find(linter->config, reference.name) || knob_role(reference.name))
		return false;
	lint_report(linter, warning_if(!may_come_from_elsewhere(linter)), place_of_code(linter, code),
				"unused-knob", psprintf("%s is a macro, which no ad has as an attribute", name),
				psprintf(linter->subject.role->my == SIDE_SLOT
							 ? "write $(%s), or list it in STARTD_ATTRS"
							 : "write $(%s)",
						 name));
	return true;
}

static void
check_other_slot(Linter *linter, Code code, Bytes name)
{
	const Facts *facts = words_meaning(&linter->attributes, name);
	const char *list = NULL;

	if (!words_have(&linter->cross_slot, name))
		list = "STARTD_SLOT_ATTRS";
	else if (facts && facts->side == SIDE_JOB && !words_have(&linter->from_job, name))
		list = "STARTD_JOB_ATTRS";
	if (list)
		lint_report(linter, warning_if(!linter->has_include), place_of_code(linter, code),
					"unpublished-slot-attribute",
					psprintf("%s is undefined, since %s does not list %s", code_text(code), list,
							 word_string(name)),
					psprintf("add %s = $(%s) %s", list, list, word_string(name)));
}

/* The ads in which the reference is sought. */
static Side
sides_searched(const Role *role, Reference reference)
{
	if (reference.scope == NOT_IN_DICTIONARY)
		return role->my | role->target;
	return reference.scope == NAME_MY ? role->my : role->target;
}

static void
check_side(Linter *linter, Code code, Reference reference)
{
	const Role *role = linter->subject.role;
	const char *knob = word_string(linter->subject.base);
	const char *name = word_string(reference.name);
	Side searched = sides_searched(role, reference);
	Side home = reference.facts ? reference.facts->side : SIDE_ANY;
	Side found_in = home;
	const char *message = NULL;
	const char *fix = NULL;

	if (words_have(&linter->from_job, reference.name))
		found_in |= SIDE_SLOT;
	if (words_have(&linter->advertised, reference.name))
		found_in = SIDE_ANY;
	if (searched == SIDE_NONE)
	{
		message = psprintf("%s sees the %s alone, and has no TARGET", knob, side_name(role->my));
		fix = found_in & role->my ? psprintf("write %s", name) : NULL;
	}
	else if (!(searched & found_in) && role->target == SIDE_NONE)
		message = psprintf("%s sees the %s alone, and %s belongs to the %s", knob,
						   side_name(role->my), name, side_name(home));
	else if (!(searched & found_in))
	{
		message = psprintf("%s is sought in the %s, but belongs to the %s", code_text(code),
						   side_name(searched), side_name(home));
		fix = psprintf("write %s.%s", home == role->my ? "MY" : "TARGET", name);
	}
	if (message)
		lint_warning(linter, place_of_code(linter, code), "wrong-ad", message, fix);
}

/* In START a bare name is the custom, and goes wrong only where jobs preempt. */
static void
check_ambiguity(Linter *linter, Code code, Reference reference)
{
	const Role *role = linter->subject.role;
	const char *name = word_string(reference.name);

	if (reference.scope != NOT_IN_DICTIONARY || role->my != SIDE_SLOT || role->target != SIDE_JOB ||
		role->occupancy == OCCUPANCY_TARGET || role->purpose == PURPOSE_TRIGGER ||
		!words_have(&linter->from_job, reference.name))
		return;
	lint_report(
		linter, warning_if(role->occupancy == OCCUPANCY_RIVAL || role->purpose == PURPOSE_RANK),
		place_of_code(linter, code), "ambiguous-scope",
		psprintf("a busy slot has the %s of its running job, which hides the waiting job's", name),
		psprintf("write TARGET.%s for the waiting job, or MY.%s for the running one", name, name));
}

static void
check_negotiators_own(Linter *linter, Code code, Reference reference)
{
	const Role *role = linter->subject.role;

	if (word_is_among(reference.name, OUR_ATTRIBUTES))
		lint_note(linter, place_of_code(linter, code), "addition",
				  psprintf("%s is undefined in stock HTCondor", word_string(reference.name)), NULL);
	else if (reference.facts && reference.facts->presence == PRESENT_WHEN_NEGOTIATING &&
			 role->purpose == PURPOSE_TRIGGER && strcmp(role->daemon, "NEGOTIATOR") != 0)
		lint_warning(linter, place_of_code(linter, code), "wrong-ad",
					 psprintf("only the negotiator has %s", word_string(reference.name)),
					 "test it in PREEMPTION_REQUIREMENTS");
}

/* "in_match" is false within countMatches() and the like, where names lead to yet other ads. */
static void
check_attribute(Linter *linter, Code code, Reference reference, bool in_match)
{
	const char *successor = attribute_successor(reference.name);
	Bytes name = reference.name;

	if (!afford_search(linter))
		return;
	if (successor && !words_have(&linter->advertised, name))
		lint_warning(linter, place_of_code(linter, code), "removed-attribute",
					 psprintf("HTCondor no longer has %s", word_string(name)), successor);
	else if (word_take_prefix(&name, "slot#_#_") || word_take_prefix(&name, "slot#_"))
		check_other_slot(linter, code, name);
	else if (!attribute_is_known(linter, name) &&
			 !(in_match && check_unadvertised(linter, code, reference)))
		check_spelling(linter, code, name);
	check_negotiators_own(linter, code, reference);
	if (!in_match)
		return;
	check_side(linter, code, reference);
	check_ambiguity(linter, code, reference);
}

static const char *
fix_for_scope(const Role *role, Bytes scope)
{
	Guess guess = guess_for(scope);

	guess_try(&guess, BYTES("TARGET"));
	guess_try(&guess, BYTES("MyRunningJob"));
	if (guess.best)
		return did_you_mean(guess.best);
	if (role->target == SIDE_NONE)
		return "drop the scope";
	if (word_is_among(scope, "Running* Current* Remote* Victim"))
		return "use MyRunningJob, or in stock HTCondor list the attribute in STARTD_JOB_ATTRS and "
			   "use MY";
	return psprintf("write MY for the %s, or TARGET for the %s", side_name(role->my),
					side_name(role->target));
}

/* False if what stands before the dot may be a nested ad. */
static bool
check_scope(Linter *linter, Code select)
{
	const Role *role = linter->subject.role;
	Reference scope = reference_of(linter, left_of(select));

	if (scope.name.length == 0 || scope.scope != NOT_IN_DICTIONARY || role->my == SIDE_ANY)
		return false;
	if (attribute_is_known(linter, scope.name) && !word_is_among(scope.name, "Job Slot Request") &&
		sort_of(linter, left_of(select)) == SORT_UNKNOWN)
		return false;
	lint_warning(linter, place_of_code(linter, select), "unknown-scope",
				 psprintf("there is no scope %s, so %s has no value", code_text(left_of(select)),
						  code_text(select)),
				 fix_for_scope(role, scope.name));
	return true;
}

/* The evaluator has ifThenElse() built in, so no table lists it. */
static bool
function_takes(NameId name, int count)
{
	return name == NAME_ifThenElse ? count == 3 : function_find(name, count) != NULL;
}

static bool
function_exists(NameId name)
{
	for (int count = 0; count <= MOST_ARGUMENTS; count++)
		if (function_takes(name, count))
			return true;
	return false;
}

static void
check_call(Linter *linter, Code call)
{
	AdName name = code_name(left_of(call));
	int count = nodes_count(operands_of(call));
	Guess guess = guess_for(name.text);

	if (function_takes(name.id, count) || !afford_search(linter))
		return;
	if (function_exists(name.id))
	{
		lint_error(linter, place_of_text(linter, name.text), "unknown-function",
				   psprintf("%s() does not take %d argument%s", word_string(name.text), count,
							count == 1 ? "" : "s"),
				   NULL);
		return;
	}
	for (int id = 0; id < DICTIONARY_SIZE; id++)
		if (function_exists(id))
			guess_try(&guess, dictionary[id]);

	/* A site can load functions of its own. */
	lint_report(
		linter,
		words_have(&linter->written, BYTES("CLASSAD_USER_LIBS")) ? SEVERITY_NOTE : SEVERITY_ERROR,
		place_of_text(linter, name.text), "unknown-function",
		psprintf("there is no function %s(), so the call gives error", code_text(left_of(call))),
		text_is(name.text, "reduce") ? "use sum() or countMatches() over MachineJobs"
									 : did_you_mean(guess.best));
}

static void
walk(Linter *linter, Code code, bool in_match)
{
	Reference reference = reference_of(linter, code);
	bool changes_ad =
		code_calls(code, NAME_countMatches) || code_calls(code, NAME_evalInEachContext);

	host_poll();
	if (reference.name.length > 0)
	{
		check_attribute(linter, code_without_parentheses(code), reference, in_match);
		return;
	}
	if (code_op(code) == OP_SELECT && in_match && check_scope(linter, code))
		return;
	if (code_op(code) == OP_CALL)
		check_call(linter, code);
	foreach_node_in (operand, operands_of(code))
	{
		walk(linter, operand, in_match && !changes_ad);
		changes_ad = false;
	}
}

void
check_references(Linter *linter)
{
	walk(linter, linter->subject.code, true);
}
