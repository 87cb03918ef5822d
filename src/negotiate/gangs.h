/* Parallel jobs: the procs of a cluster get all their slots or none, and are evicted together. */
#ifndef CLASSAD_GANGS_H
#define CLASSAD_GANGS_H

#include "negotiate/turn.h"

typedef struct Member
{
	Job *job;
	int least_hosts;
	int most_hosts;
} Member;

typedef struct Gang
{
	Bytes name;

	Member *members; /* of one that waits */
	int member_count;
	int64 least_hosts;
	Job *oldest;

	PoolSlot **slots; /* of one that runs */
	int slot_count;

	int64 last_turn;
	bool was_held_back; /* it found its slots, but a limit refused them */
	bool never_fits;    /* set by gangs_reserve() for those that it has tried */
} Gang;

/* Each does nothing unless the job is a parallel one. */
extern void gang_enlist(Cycle *cycle, Job *job, Ad *ad);
extern void gang_note_running(Cycle *cycle, PoolSlot *slot);

/*
 * The gang that has waited longest, of those that would fit an empty pool, keeps later jobs off the
 * slots that it would take. With "tries_all", every gang's never_fits is found out.
 */
extern void gangs_reserve(Cycle *cycle, bool tries_all);

/* The available slots, less those that are kept from the job at hand. */
extern const SlotSet *slots_open_to(Cycle *cycle, const Job *job);
extern bool job_is_kept_off(const Cycle *cycle, const Job *job);

/* "room" is what the submitter's ceiling leaves. */
extern void gang_place(Turn *turn, Gang *gang, double room);

#endif
