/*
 * HTCondor takes jobs for alike if they agree in every attribute that some expression mentions, and
 * its decisions depend on that. So kinds go by mentions here too, GlobalJobId aside, though the
 * matcher reads less. It may also read more, as through TARGET[name]: those are compared too.
 */
#include "negotiate/gangs.h"

typedef struct Kinds
{
	Terms terms;
	Recorder recorder;
	MemoNode *memo;
	Symbol **seeds; /* what the slots and the negotiator read */
	int seed_count;

	Ad job;
	AdBuffer buffer;
	AdBuffer other_buffer;
	Kind *growing;
	uint64 kind_count;
} Kinds;

static void
add_seed(Kinds *kinds, AdName name)
{
	arena_append(&kinds->terms.store.arena, kinds->seeds, kinds->seed_count,
				 terms_symbol(&kinds->terms, &name));
}

static Kinds *
kinds_create(Cycle *cycle)
{
	Kinds *kinds = palloc0(sizeof(Kinds));
	const Terms *matchers = matcher_terms(cycle->matcher);
	const ResourceSet *resources = &cycle->pool->resources;

	terms_init(&kinds->terms);
	recorder_init(&kinds->recorder, &kinds->terms, NULL);
	add_seed(kinds, name_from_id(NAME_Requirements));
	add_seed(kinds, name_from_id(NAME_Rank));
	add_seed(kinds, name_from_id(NAME_ConcurrencyLimits));
	for (int i = 0; i < resources->count; i++)
	{
		add_seed(kinds, resources->items[i]->request);
		add_seed(kinds, resources->items[i]->require);
	}
	for (int i = 0; i < matchers->mentioned_count; i++)
		if (matchers->mentioned[i]->name.id != NAME_GlobalJobId)
			add_seed(kinds, matchers->mentioned[i]->name);
	return kinds;
}

/* Here job_number says which kind last took the name in. */
static void
include(Kinds *kinds, Symbol *symbol)
{
	if (symbol->job_number != kinds->kind_count)
		arena_append(&kinds->terms.store.arena, kinds->growing->names, kinds->growing->name_count,
					 symbol);
	symbol->job_number = kinds->kind_count;
}

static void
include_reference(void *context, const AdName *name, bool of_target)
{
	Kinds *kinds = context;

	if (!of_target && !name_is_scope(name->id))
		include(kinds, terms_symbol(&kinds->terms, name));
}

static Kind *
new_kind(Kinds *kinds)
{
	Kind *kind = kinds->growing = arena_zeros(&kinds->terms.store.arena, sizeof(Kind));

	kinds->kind_count++;
	for (int i = 0; i < kinds->seed_count; i++)
		include(kinds, kinds->seeds[i]);
	for (int i = 0; i < kind->name_count; i++)
	{
		Code code = ad_find(&kinds->job, &kind->names[i]->name);

		if (code)
			code_each_reference(code, include_reference, kinds);
	}
	kind->agreed_count = kind->name_count;
	return kind;
}

Kind *
job_kind(Cycle *cycle, Job *job)
{
	Kinds *kinds = cycle->kinds ? cycle->kinds : (cycle->kinds = kinds_create(cycle));
	Ad *ads[] = {&kinds->job};

	if (job->kind)
		return job->kind;
	ad_open(&kinds->job, job->stored, &kinds->buffer);
	kinds->job.many_reads = true;
	job->kind = unconstify(void *, memo_find(&kinds->recorder, MEMO_JOB, &kinds->memo, ads));
	if (!job->kind)
	{
		job->kind = new_kind(kinds);
		memo_keep(&kinds->recorder, MEMO_JOB, ads, job->kind);
	}

	/* An ad that has an attribute called MY or the like is read in ways of its own. */
	if (kinds->job.header.flags & AD_HIDES_SCOPE_NAME)
		job->kind = new_kind(kinds);
	return job->kind;
}

static bool
is_covered(Cycle *cycle, const Kind *kind, const AdName *name)
{
	if (name_is_scope(name->id) || overlay_find(&cycle->job_overlay, name))
		return true;
	for (int i = 0; i < kind->name_count; i++)
		if (name_equal(&kind->names[i]->name, name))
			return true;
	return false;
}

bool
focus_holds_for_kind(Cycle *cycle)
{
	const Recording *recording = &cycle->probe->recorder.recordings[MEMO_JOB];
	const Read *reads = (const Read *) recording->reads.data;
	Kind *kind = job_kind(cycle, cycle->job);
	Terms *terms = &cycle->kinds->terms;

	for (; cycle->reads_checked < recording->reads.len / (int) sizeof(Read); cycle->reads_checked++)
	{
		const AdName *name = &reads[cycle->reads_checked].symbol->name;

		host_poll();
		if (name == &cycle->probe->recorder.missed_names.name)
			kind->missed = cycle->probe->recorder.missed;
		else if (!is_covered(cycle, kind, name))
			arena_append(&terms->store.arena, kind->names, kind->name_count,
						 terms_symbol(terms, name));
	}
	cycle->job_stands_alone |= !recording->repeatable;
	return !cycle->job_stands_alone;
}

static bool
agree_in_later_names(Kinds *kinds, const Job *a, const Job *b)
{
	const Kind *kind = a->kind;
	Ad other;

	if (kind->name_count == kind->agreed_count && !kind->missed)
		return true;
	ad_open(&kinds->job, a->stored, &kinds->buffer);
	ad_open(&other, b->stored, &kinds->other_buffer);
	for (int i = kind->agreed_count; i < kind->name_count; i++)
	{
		Code first = ad_find(&kinds->job, &kind->names[i]->name);
		Code second = ad_find(&other, &kind->names[i]->name);

		if (first && second ? !bytes_equal(code_bytes(first), code_bytes(second)) : first != second)
			return false;
	}
	return !kind->missed ||
		   missed_names_in(kind->missed, &kinds->job) == missed_names_in(kind->missed, &other);
}

bool
jobs_are_alike(Cycle *cycle, Job *a, Job *b)
{
	return job_kind(cycle, a) == job_kind(cycle, b) && agree_in_later_names(cycle->kinds, a, b) &&
		   job_is_kept_off(cycle, a) == job_is_kept_off(cycle, b) &&
		   a->allowed_count == b->allowed_count &&
		   (a->allowed_count == 0 ||
			memcmp(a->allowed_claims, b->allowed_claims, a->allowed_count * sizeof(int64)) == 0);
}
