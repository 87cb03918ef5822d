/* The pie is cut by priority, each submitter has a turn, and what is left is cut again. */
#include "negotiate/shares.h"

#include "negotiate/gangs.h"

typedef struct Run
{
	Cycle *cycle;
	double cap;
	bool is_floor_run;
	Submitter **submitters; /* that are still in */
	int count;

	/* Of the spin. */
	bool first;
	Split split;
	double group_room;
	double pie;
} Run;

typedef struct Limits
{
	double any;
	double free; /* for matches that preempt nothing */
} Limits;

/* The arithmetic is in HTCondor's order, to round as it does. */
Split
split_among(Submitter *const *submitters, int count)
{
	Split split = {0};

	for (int i = 0; i < count; i++)
		split.worst_priority = Max(split.worst_priority, submitter_priority(submitters[i]));
	for (int i = 0; i < count; i++)
		split.norm += split.worst_priority / submitter_priority(submitters[i]);
	return split;
}

double
split_fraction(Split split, const Submitter *submitter)
{
	return split.worst_priority / (submitter_priority(submitter) * split.norm);
}

static bool
is_lenient(const Run *run)
{
	return run->first && run->cycle->policy->preemption;
}

static double
group_room(const Run *run)
{
	return run->cycle->regrouping ? HUGE_VAL : run->cap - run->cycle->serving->account.usage;
}

static Limits
limits_of(const Run *run, const Submitter *submitter)
{
	double share = split_fraction(run->split, submitter);
	Limits limits;

	limits.any = Max(0, share * Min(run->cycle->pool_weight, run->cap) - submitter->account.usage);
	limits.free = Min(limits.any, Max(0, run->group_room));
	if (!run->cycle->policy->preemption)
		limits.any = limits.free;
	return limits;
}

static void
cut_pie(Run *run)
{
	run->group_room = group_room(run);
	run->split = split_among(run->submitters, run->count);
	run->pie = 0;
	for (int i = 0; i < run->count; i++)
		run->pie += limits_of(run, run->submitters[i]).any;
}

/* Lower is more starved. */
static double
starvation_ratio(const Run *run, const Submitter *submitter)
{
	double usage = submitter->account.usage;
	double limit = limits_of(run, submitter).any;

	return usage + limit > 0 ? usage / (usage + limit) : HUGE_VAL;
}

static int
compare_turns(const void *a, const void *b, void *run)
{
	const Submitter *first = *(Submitter *const *) a;
	const Submitter *second = *(Submitter *const *) b;
	int order = COMPARE(submitter_priority(first), submitter_priority(second));

	if (order == 0)
		order = COMPARE(starvation_ratio(run, first), starvation_ratio(run, second));
	return order != 0 ? order : bytes_compare(first->name, second->name);
}

static bool
has_victims(const Cycle *cycle)
{
	return slot_sets_meet(cycle->available, cycle->occupied, cycle->offer_count) ||
		   slot_sets_meet(cycle->available, cycle->with_victims, cycle->offer_count);
}

/* Says whether the submitter could use more. */
static bool
take_turn(Run *run, Turn *turn, Submitter *submitter, double room)
{
	while (submitter->started_before < submitter->job_count &&
		   submitter->jobs[submitter->started_before]->starts > 0)
		submitter->started_before++;

	for (int i = submitter->started_before; i < submitter->job_count; i++)
	{
		host_poll();
		if (submitter->jobs[i]->starts > 0)
			continue;
		if (turn->used >= turn->limit && !turn->rank_only)
		{
			if (!is_lenient(run) || !has_victims(run->cycle))
				return true;
			turn->rank_only = true;
		}
		if (turn->used >= room)
			return true;
		if (submitter->jobs[i]->gang)
			gang_place(turn, submitter->jobs[i]->gang, room);
		else
			turn_place(turn, submitter->jobs[i]);
	}
	return turn->used >= Min(turn->limit, room) || turn->held_back;
}

/* Says whether the submitter stays in. */
static bool
serve(Run *run, Submitter *submitter)
{
	Cycle *cycle = run->cycle;
	Limits limits = limits_of(run, submitter);
	double room = Max(0, submitter->ceiling - floor(submitter->account.usage));
	Turn turn = {.cycle = cycle,
				 .number = ++cycle->turn_count,
				 .limit = Min(limits.any, run->pie),
				 .free_limit = limits.free};
	bool stays;

	if (run->is_floor_run)
		turn.limit = Min(turn.limit, submitter->floor);
	if (submitter->job_count == 0)
		return false;
	if (!run->first && turn.limit < cycle->least_weight)
		return true;
	if (room == 0 || room < cycle->least_weight)
		return false;
	stays = take_turn(run, &turn, submitter, room);
	run->pie -= turn.used;
	return stays;
}

static void
drop_those_without_jobs(Run *run)
{
	int kept = 0;

	for (int i = 0; i < run->count; i++)
		if (run->submitters[i]->job_count > 0)
			run->submitters[kept++] = run->submitters[i];
	run->count = kept;
}

/* Says whether another spin could achieve more. */
static bool
spin(Run *run)
{
	Cycle *cycle = run->cycle;
	int kept = 0;
	double whole_pie;
	bool dropped;

	if (!is_lenient(run) && group_room(run) <= 0)
		return false;
	if (!cycle->policy->preemption)
		drop_those_without_jobs(run);
	cut_pie(run);
	if (!cycle->policy->preemption && run->pie <= 0)
		return false;
	if (run->first)
		qsort_arg(run->submitters, run->count, sizeof(Submitter *), compare_turns, run);

	whole_pie = run->pie;
	for (int i = 0; i < run->count; i++)
		if ((!is_lenient(run) && group_room(run) <= 0) || serve(run, run->submitters[i]))
			run->submitters[kept++] = run->submitters[i];
	dropped = kept < run->count;
	run->count = kept;
	run->first = false;
	return (run->pie < whole_pie || dropped) && run->count > 0 && cycle->available_count > 0;
}

static Run
begin_run(Cycle *cycle, double cap, bool is_floor_run)
{
	const QuotaGroup *group = cycle->serving;
	Run run = {.cycle = cycle,
			   .cap = cap,
			   .is_floor_run = is_floor_run,
			   .submitters = palloc(group->submitter_count * sizeof(Submitter *)),
			   .first = true};

	for (int i = 0; i < group->submitter_count; i++)
	{
		Submitter *submitter = group->submitters[i];

		if (!is_floor_run || submitter->account.usage < submitter->floor)
			run.submitters[run.count++] = submitter;
	}
	return run;
}

void
shares_negotiate(Cycle *cycle, double cap)
{
	QuotaGroup *group = cycle->serving;
	Run run = begin_run(cycle, cap, true);

	spin(&run);
	pfree(run.submitters);

	run = begin_run(cycle, cap, false);
	while (spin(&run))
		;
	/* One that was dropped stays out of the group's later rounds. */
	group->submitter_count = run.count;
	memcpy(group->submitters, run.submitters, run.count * sizeof(Submitter *));
	pfree(run.submitters);
}
