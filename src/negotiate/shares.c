/* Fair share: the pie is cut by priority, each submitter has a turn, and what is left is cut again.
 */
#include "negotiate/gangs.h"

typedef struct Player
{
	Submitter *submitter;
	double priority;
	double starvation; /* usage / (usage + limit) */
	int place;         /* by name */
} Player;

typedef struct Run
{
	Cycle *cycle;
	double cap;
	bool is_floor_run;
	Player *players;
	int count;

	/* Of the spin. */
	bool first;
	double worst_priority;
	double norm;
	double group_room;
	double pie;
} Run;

typedef struct Limits
{
	double any;
	double free; /* for matches that preempt nothing */
} Limits;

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
limits_of(const Run *run, const Player *player)
{
	double share = run->worst_priority / (player->priority * run->norm);
	Limits limits;

	limits.any =
		Max(0, share * Min(run->cycle->pool_weight, run->cap) - player->submitter->account.usage);
	limits.free = Min(limits.any, Max(0, run->group_room));
	if (!run->cycle->policy->preemption)
		limits.any = limits.free;
	return limits;
}

static void
cut_pie(Run *run)
{
	run->worst_priority = run->norm = run->pie = 0;
	run->group_room = group_room(run);
	for (int i = 0; i < run->count; i++)
		run->worst_priority = Max(run->worst_priority, run->players[i].priority);
	for (int i = 0; i < run->count; i++)
		run->norm += run->worst_priority / run->players[i].priority;
	for (Player *player = run->players; player < run->players + run->count; player++)
	{
		double usage = player->submitter->account.usage;
		double limit = limits_of(run, player).any;

		run->pie += limit;
		player->starvation = usage + limit > 0 ? usage / (usage + limit) : HUGE_VAL;
	}
}

static int
compare_players(const void *a, const void *b)
{
	const Player *first = a;
	const Player *second = b;

	if (first->priority != second->priority)
		return first->priority < second->priority ? -1 : 1;
	if (first->starvation != second->starvation)
		return first->starvation < second->starvation ? -1 : 1;
	return first->place - second->place;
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
serve(Run *run, const Player *player)
{
	Cycle *cycle = run->cycle;
	Submitter *submitter = player->submitter;
	Limits limits = limits_of(run, player);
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
		if (run->players[i].submitter->job_count > 0)
			run->players[kept++] = run->players[i];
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
		qsort(run->players, run->count, sizeof(Player), compare_players);

	whole_pie = run->pie;
	for (int i = 0; i < run->count; i++)
		if ((!is_lenient(run) && group_room(run) <= 0) || serve(run, &run->players[i]))
			run->players[kept++] = run->players[i];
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
			   .players = palloc((group->submitter_count + 1) * sizeof(Player)),
			   .first = true};

	for (int i = 0; i < group->submitter_count; i++)
	{
		Submitter *submitter = group->submitters[i];

		if (!is_floor_run || submitter->account.usage < submitter->floor)
			run.players[run.count++] =
				(Player){submitter, submitter_priority(submitter), .place = i};
	}
	return run;
}

void
shares_negotiate(Cycle *cycle, double cap)
{
	QuotaGroup *group = cycle->serving;
	Run run = begin_run(cycle, cap, true);

	spin(&run);
	pfree(run.players);

	run = begin_run(cycle, cap, false);
	while (spin(&run))
		;
	/* One that was dropped stays out of the group's later rounds. */
	group->submitter_count = run.count;
	for (int i = 0; i < run.count; i++)
		group->submitters[i] = run.players[i].submitter;
	pfree(run.players);
}
