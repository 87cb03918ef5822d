#include "match/matcher.h"

#include "match/live.h"
#include "match/numbers.h"

/*
 * Once jobs have added this much to the store, it is dropped and the index built again. That costs
 * little beside the work that filled it.
 */
#define ROOM_FOR_JOBS ((size_t) 64 * 1024 * 1024)
#define ROOM_PER_SLOT 4096

/* With a best_count, the first formula is the slot's Rank. */
#define SLOT_RANK 0

struct Matcher
{
	Environment environment;
	int best_count;
	Slots slots;
	Missed missed;
	Probe *probe;
	size_t restart_size; /* of the store; 0 until the index is built */
	MemoNode *kinds[2];  /* of the usual jobs, and of odd ones */

	Ad job;
	AdBuffer job_buffer;
	StringInfoData empty_ad;
	StringInfoData last_expected;
	MatcherCounts counts;
};

static void
start(Matcher *matcher)
{
	Probe *probe = palloc0(sizeof(Probe));

	terms_init(&probe->terms);
	slot_index_init(&probe->index, &probe->terms, &matcher->slots, matcher->environment);
	recorder_init(&probe->recorder, &probe->terms, &matcher->missed);
	probe->job = &matcher->job;
	stand_in_init(&probe->stand_in, bytes_of(&matcher->empty_ad));
	probe->specialiser = (Specialiser){
		.terms = &probe->terms, .side = SIDE_JOB, .eval.environment = matcher->environment};
	probe->eval.environment = matcher->environment;
	matcher->probe = probe;
	matcher->restart_size = 0;
	matcher->kinds[0] = matcher->kinds[1] = NULL;
}

/* The new index is told of the columns that are in use or on their way, to save it passes. */
static void
restart(Matcher *matcher)
{
	Probe *old = matcher->probe;

	start(matcher);
	matcher_set_variable_prefix(matcher, old->terms.variable_prefix);
	for (int i = 0; i < old->index.formula_count; i++)
		matcher_add_formula(matcher, old->index.formulas[i].formula);
	for (int i = 0; i < old->terms.variable_count; i++)
		matcher_add_variable(matcher, old->terms.variables[i]->name);
	for (int i = Max(0, old->index.next_wanted - COLUMNS_PER_PASS); i < old->terms.wanted_count;
		 i++)
		terms_want(&matcher->probe->terms,
				   terms_symbol(&matcher->probe->terms, &old->terms.wanted[i]->name));
	arena_free(&old->index.specialiser.eval.arena);
	arena_free(&old->specialiser.eval.arena);
	arena_free(&old->eval.arena);
	recorder_free(&old->recorder);
	terms_free(&old->terms);
	pfree(old);
}

static Probe *
ready_probe(Matcher *matcher)
{
	size_t room = ROOM_FOR_JOBS + (size_t) matcher->slots.count * ROOM_PER_SLOT;
	Probe *probe = matcher->probe;

	if (matcher->restart_size > 0)
		return probe;
	slot_index_build(&probe->index);
	probe->size_limit = store_size(&probe->terms.store) + room / 2;
	matcher->restart_size = store_size(&probe->terms.store) + room;
	return probe;
}

static Probe *
probe_for_next_job(Matcher *matcher)
{
	if (matcher->restart_size > 0 &&
		store_size(&matcher->probe->terms.store) > matcher->restart_size)
		restart(matcher);
	return ready_probe(matcher);
}

Matcher *
matcher_create(Environment environment, int best_count)
{
	Matcher *matcher = palloc0(sizeof(Matcher));

	matcher->environment = environment;
	matcher->best_count = best_count;
	missed_init(&matcher->missed);
	initStringInfo(&matcher->last_expected);
	initStringInfo(&matcher->empty_ad);
	ad_store((const uint8[]){OP_AD, 0}, &matcher->empty_ad);
	start(matcher);
	if (best_count > 0)
		matcher_add_formula(matcher, RANK_FORMULA);
	return matcher;
}

void
matcher_add_slot(Matcher *matcher, int64 id, Bytes stored)
{
	slots_add(&matcher->slots, id, stored);
}

void
matcher_borrow_slot(Matcher *matcher, Bytes stored, Ad *ad)
{
	Slots *slots = &matcher->slots;

	arena_append(&slots->arena, slots->items, slots->count, ((Slot){.stored = stored, .open = ad}));
}

int
matcher_add_formula(Matcher *matcher, Formula formula)
{
	slot_index_add_formula(&matcher->probe->index, formula);
	return matcher->probe->index.formula_count - 1;
}

void
matcher_add_variable(Matcher *matcher, AdName name)
{
	slot_index_add_variable(&matcher->probe->index, &name);
}

void
matcher_set_variable_prefix(Matcher *matcher, Bytes prefix)
{
	matcher->probe->terms.variable_prefix = prefix;
}

static Ad *
open_job(Matcher *matcher, Bytes job)
{
	host_poll();
	ad_open(&matcher->job, job, &matcher->job_buffer);
	matcher->job.many_reads = true;
	return &matcher->job;
}

/* Whether the job's Requirements and Rank differ from the last one's. */
static bool
has_new_policy(Matcher *matcher, Ad *job)
{
	StringInfo policy = &matcher->probe->terms.key;
	Code codes[] = {ad_find_id(job, NAME_Requirements), ad_find_id(job, NAME_Rank)};

	policy->len = 0;
	for (size_t i = 0; i < lengthof(codes); i++)
		if (codes[i])
			buffer_append(policy, code_bytes(codes[i]));
	if (bytes_equal(bytes_of(policy), bytes_of(&matcher->last_expected)))
		return false;
	matcher->last_expected.len = 0;
	buffer_append(&matcher->last_expected, bytes_of(policy));
	return true;
}

void
matcher_expect(Matcher *matcher, Bytes job)
{
	Specialiser *specialiser = &matcher->probe->specialiser;

	if (!has_new_policy(matcher, open_job(matcher, job)))
		return;
	specialiser_begin(specialiser, &matcher->job);
	specialise_id(specialiser, NAME_Requirements);
	if (matcher->best_count > 0)
		specialise_id(specialiser, NAME_Rank);
}

size_t
matcher_lookahead(const Matcher *matcher)
{
	return Min(2 * matcher->slots.arena.size, MATCHER_LOOKAHEAD);
}

static void
begin_job(Probe *probe)
{
	probe->job_number++;
	probe->tests = (Tests){0};
	specialiser_begin(&probe->specialiser, probe->job);
}

static const Candidate *
best_slots(Probe *probe, const SlotSet *slots, int count)
{
	Shortlist best = shortlist_of(probe_scratch(probe), count);
	int slot;

	foreach_slot_in (slot, slots, probe_slot_count(probe))
	{
		double rank = job_rank(probe, slot);

		if (shortlist_may_take(&best, rank))
			shortlist_offer(&best, (Candidate){probe->index.slots->items[slot].id, rank,
											   formula_number(probe, SLOT_RANK, slot)});
	}
	shortlist_cut(&best);
	return best.items;
}

static Matches *
probe_job(Matcher *matcher)
{
	Probe *probe = matcher->probe;
	Matches *matches;

	begin_job(probe);
	matches = arena_zeros(probe_scratch(probe), sizeof(Matches));
	matches->slots = filter_slots(probe, probe->index.all);
	matches->count = slot_set_count(matches->slots, matcher->slots.count);
	matches->best_count = Min(matches->count, matcher->best_count);
	if (matches->best_count > 0)
		matches->best = best_slots(probe, matches->slots, matches->best_count);
	return matches;
}

static const Matches *
keep_matches(Matcher *matcher, Matches matches)
{
	Arena *arena = &matcher->probe->terms.store.arena;

	matches.slots = slot_set_copy(arena, matches.slots, matcher->slots.count);
	if (matches.best)
		matches.best = arena_copy(arena, matches.best, matches.best_count * sizeof(Candidate));
	return arena_copy(arena, &matches, sizeof(matches));
}

const Matches *
matcher_match(Matcher *matcher, Bytes job)
{
	static const Matches none;
	Ad *ads[] = {open_job(matcher, job)};
	Recorder *recorder;
	const Matches *matches;

	if (matcher->slots.count == 0)
		return &none;
	recorder = &probe_for_next_job(matcher)->recorder;
	matches = memo_find(recorder, MEMO_JOB, &matcher->kinds[job_is_odd(matcher->probe)], ads);
	if (matches)
		return matches;
	matcher->counts.job_kinds++;
	matches = probe_job(matcher);
	memo_keep(recorder, MEMO_JOB, ads,
			  recorder_repeatable(recorder, MEMO_JOB) ? keep_matches(matcher, *matches) : NULL);
	return matches;
}

Probe *
matcher_focus(Matcher *matcher, Bytes job, const Overlay *overlay)
{
	Probe *probe = probe_for_next_job(matcher);
	Ad *ads[] = {open_job(matcher, job)};

	matcher->job.overlay = overlay;
	memo_find(&probe->recorder, MEMO_JOB, matcher->kinds, ads);
	begin_job(probe);
	return probe;
}

void
matcher_slot_changed(Matcher *matcher, int slot)
{
	Probe *probe = ready_probe(matcher);

	slot_index_update(&probe->index, slot);
	for (int i = 0; i < probe->terms.variable_count; i++)
		if (probe->terms.variables[i]->column)
			sweep_column_changed(probe, probe->terms.variables[i]->column, slot);
}

const Terms *
matcher_terms(Matcher *matcher)
{
	return &ready_probe(matcher)->terms;
}

MatcherCounts
matcher_counts(const Matcher *matcher)
{
	const SlotIndex *index = &matcher->probe->index;
	MatcherCounts counts = matcher->counts;

	counts.slots = matcher->slots.count;
	counts.shared_clauses = index->shared_count;
	counts.own_clauses = index->own_count;
	counts.columns = index->next_wanted;
	return counts;
}
