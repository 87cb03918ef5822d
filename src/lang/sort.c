/*
 * Puts an ad's attributes in order, by merging the runs that are in order already. A dump that
 * HTCondor has printed is one run, and is not moved at all.
 */
#include "lang/arena.h"
#include "lang/code.h"
#include "lang/host.h"

/* An attribute where it was written. */
typedef struct Written
{
	const char *name;
	int name_length;
	NameId id;
	Code start;
	Code end;
} Written;

typedef struct Sort
{
	Arena arena;
	Written *written;
	int count;
	int *run_starts; /* and last, where the last run ends */
	int run_count;

	const Written **order;
	const Written **spare;
	bool has_repeats;
} Sort;

static inline int
compare_names(const Written *a, const Written *b)
{
	return name_compare(&(AdName){{a->name, a->name_length}, a->id, 0},
						&(AdName){{b->name, b->name_length}, b->id, 0});
}

static inline bool
goes_before(Sort *sort, const Written *later, const Written *earlier)
{
	int order = compare_names(later, earlier);

	sort->has_repeats |= order == 0;
	return order < 0;
}

static void
merge(Sort *sort, int start, int middle, int end)
{
	const Written **order = sort->order;
	const Written **merged = sort->spare;
	int left = start;
	int right = middle;

	while (left < middle && right < end)
	{
		host_poll_at(merged);
		*merged++ = goes_before(sort, order[right], order[left]) ? order[right++] : order[left++];
	}
	memmove(order + right - (middle - left), order + left, (middle - left) * sizeof(Written *));
	memcpy(order + start, sort->spare, (merged - sort->spare) * sizeof(Written *));
}

static void
merge_runs(Sort *sort, int first, int end)
{
	int middle = (first + end) / 2;

	if (end - first < 2)
		return;
	host_poll();
	merge_runs(sort, first, middle);
	merge_runs(sort, middle, end);
	merge(sort, sort->run_starts[first], sort->run_starts[middle], sort->run_starts[end]);
}

/* A repeated name keeps its first spelling and its last value. */
static void
write_without_repeats(StringInfo out, const Written **order, int count)
{
	for (int i = 0; i < count; i++)
	{
		host_poll();
		buffer_append(out, code_bytes(order[i]->start));
		while (i + 1 < count && compare_names(order[i], order[i + 1]) == 0)
			i++;
		buffer_append(out, code_bytes(code_end(order[i]->start)));
	}
}

/* Attributes that were written together and stay together are copied in one piece. */
static void
write_all(StringInfo out, const Written **order, int count)
{
	for (int i = 0; i < count; i++)
	{
		Code start = order[i]->start;

		while (i + 1 < count && order[i + 1] == order[i] + 1)
			i++;
		buffer_append(out, bytes_between(start, order[i]->end));
	}
}

static void
find_runs(Sort *sort, Nodes nodes)
{
	while (nodes_left(&nodes))
	{
		Code start = nodes.next;
		AdName name = nodes_take_attribute(&nodes).name;
		Written next = {name.text.data, name.text.length, name.id, start, nodes.next};

		host_poll();
		if (sort->count == 0 || compare_names(&sort->written[sort->count - 1], &next) >= 0)
			arena_append(&sort->arena, sort->run_starts, sort->run_count, sort->count);
		arena_append(&sort->arena, sort->written, sort->count, next);
	}
}

static void
rewrite_in_order(Sort *sort, StringInfo out, int start)
{
	int runs = sort->run_count;
	int room = out->len - start + 1;
	StringInfoData sorted = {.data = arena_alloc(&sort->arena, room), .maxlen = room};

	arena_append(&sort->arena, sort->run_starts, sort->run_count, sort->count);
	sort->order = arena_alloc(&sort->arena, 2 * (size_t) sort->count * sizeof(Written *));
	sort->spare = sort->order + sort->count;
	for (int i = 0; i < sort->count; i++)
		sort->order[i] = &sort->written[i];
	merge_runs(sort, 0, runs);

	if (sort->has_repeats)
		write_without_repeats(&sorted, sort->order, sort->count);
	else
		write_all(&sorted, sort->order, sort->count);
	out->len = start;
	buffer_append(out, bytes_of(&sorted));
}

void
code_wrap_ad(StringInfo out, int start)
{
	Sort sort = {0};

	find_runs(&sort, (Nodes){code_at(out, start), code_at(out, out->len)});
	if (sort.run_count > 1)
		rewrite_in_order(&sort, out, start);
	arena_free(&sort.arena);
	code_wrap(out, start, OP_AD);
}
