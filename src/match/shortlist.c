/* Collects twice as many as are wanted, then keeps the better half, whose worst is the bar. */
#include "match/shortlist.h"

#include "lang/host.h"

#define ST_SORT sort_candidates
#define ST_ELEMENT_TYPE Candidate
#define ST_COMPARE(a, b) compare_candidates(a, b)
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

void
shortlist_add(Shortlist *list, Candidate candidate)
{
	if (list->count == list->capacity)
	{
		Candidate *old = list->items;

		list->capacity = Max(4 * list->capacity, 16);
		list->items = arena_alloc(list->arena, list->capacity * sizeof(Candidate));
		if (old)
			memcpy(list->items, old, list->count * sizeof(Candidate));
	}
	list->items[list->count++] = candidate;
	if (list->count / 2 == list->wanted)
	{
		shortlist_cut(list);
		list->bar = list->items[list->count - 1];
		list->has_bar = true;
	}
}

void
shortlist_cut(Shortlist *list)
{
	host_poll();
	if (list->count > 1)
		sort_candidates(list->items, list->count);
	list->count = Min(list->count, list->wanted);
}
