/*
 * PCRE2 cannot be cancelled, and does not say how much work a match took. So a search is metered:
 * the pattern is compiled with a callout before each of its items, which counts the work in the
 * evaluator's steps and stops the match when they run out or the host is interrupted.
 *
 * That is many times slower. So an evaluation's first few searches of short subjects are tried
 * unmetered, under a match limit that keeps them brief.
 *
 * Compiled patterns are kept for the life of the process, in a small set-associative cache. Each
 * use pays as if it had compiled, so that no result depends on what ran before. All memory here is
 * malloc's and hangs from a static variable, so a long jump loses none of it.
 */
#include "lang/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "common/hashfn.h"

/* Long patterns get few of the sets, which bounds the cache's memory. */
#define CACHE_SETS 1024
#define CACHE_SETS_FOR_LONG 32
#define LONG_PATTERN 128
#define CACHE_WAYS 4

#define MAX_PATTERN_LENGTH 65536
#define MAX_HEAP_KB (32 * 1024)

#define QUICK_SEARCHES 32
#define QUICK_SUBJECT 4096
#define SHORT_SUBJECT 256
#define QUICK_WORK (1 << 28)
#define QUICK_CODE_SIZE 4096
#define JIT_AFTER_USES 16

#define STEPS_PER_COMPILE 32
#define STEPS_PER_SEARCH 4
#define STEPS_PER_CALLOUT 2
#define STEPS_PER_POLL 4096

/* Before its first callout, a search may run memchr over all the rest of the subject. */
#define MEMCHR_BYTES_PER_STEP 1024

struct Regex
{
	char *pattern; /* NULL in an unused entry */
	int length;
	uint32 flags;
	uint64 last_used;

	pcre2_code *code;    /* NULL if the pattern is bad or too large */
	pcre2_code *metered; /* once it is needed */
	bool too_large;
	bool may_be_quick;
	int64 compile_steps;
	int64 callout_steps;
	int properties; /* a class tries each \p of its own on every byte */
	bool has_backreferences;
	int uses_until_jit; /* zero once there is nothing more to compile */
};

typedef struct Meter
{
	const Regex *regex;
	int64 steps;
	int64 allowed;
	int64 next_check;
	int64 position;
} Meter;

static Regex cache[CACHE_SETS][CACHE_WAYS];
static uint64 cache_clock;
static pcre2_match_context *match_context;
static pcre2_match_context *quick_context;
static pcre2_match_data *match_data;

/* UTF mode is refused, since a few of its classes take seconds to compile. */
static uint32
flags_of(Bytes options)
{
	uint32 flags = PCRE2_NEVER_UTF | PCRE2_NEVER_UCP;

	for (int i = 0; i < options.length; i++)
	{
		char letter = options.data[i];

		flags |= (letter == 'i' ? PCRE2_CASELESS : 0) | (letter == 'm' ? PCRE2_MULTILINE : 0) |
				 (letter == 's' ? PCRE2_DOTALL : 0) | (letter == 'x' ? PCRE2_EXTENDED : 0);
	}
	return flags;
}

/* Prices the work that no callout sees: "a{5000}" can read that far, and then fail in place. */
static void
price(Regex *regex)
{
	uint32 groups;
	uint32 last_backreference;
	size_t size;
	long longest_repeat = 0;

	pcre2_pattern_info(regex->code, PCRE2_INFO_CAPTURECOUNT, &groups);
	pcre2_pattern_info(regex->code, PCRE2_INFO_BACKREFMAX, &last_backreference);
	pcre2_pattern_info(regex->code, PCRE2_INFO_SIZE, &size);
	for (const char *at = regex->pattern; *at; at++)
	{
		long repeat = *at == '{' ? strtol(at + 1, NULL, 10) : 0;

		longest_repeat = Max(longest_repeat, Min(repeat, PG_UINT16_MAX));
		regex->properties += *at == '\\' && fold_case(at[1]) == 'p';
	}
	regex->compile_steps += (int64) size / BYTES_PER_STEP;
	regex->callout_steps = STEPS_PER_CALLOUT + groups / 8 +
						   (1 + longest_repeat) * (1 + regex->properties) / BYTES_PER_STEP;
	regex->has_backreferences = last_backreference > 0;

	/* Verbs such as (*SKIP) and (*LIMIT_MATCH) can act otherwise in machine code. */
	regex->may_be_quick = size <= QUICK_CODE_SIZE && !strstr(regex->pattern, "(*") &&
						  !regex->has_backreferences && regex->properties == 0;
	regex->uses_until_jit = JIT_AFTER_USES;
}

/* Leaves the entry unused if memory runs out. */
static void
compile(Regex *regex, Bytes pattern, uint32 flags)
{
	int error;
	PCRE2_SIZE error_offset;

	free(regex->pattern);
	pcre2_code_free(regex->code);
	pcre2_code_free(regex->metered);
	*regex = (Regex){.pattern = strndup(pattern.data, pattern.length),
					 .length = pattern.length,
					 .flags = flags,
					 .compile_steps = STEPS_PER_COMPILE + pattern.length};
	if (!regex->pattern)
		return;
	regex->code = pcre2_compile((PCRE2_SPTR) regex->pattern, pattern.length, flags, &error,
								&error_offset, NULL);
	if (regex->code)
		price(regex);
	else if (error == PCRE2_ERROR_HEAP_FAILED)
	{
		free(regex->pattern);
		regex->pattern = NULL;
	}
	regex->too_large = error == PCRE2_ERROR_PATTERN_TOO_LARGE;
}

static Regex *
find_or_compile(Bytes pattern, uint32 flags)
{
	uint32 hash = hash_bytes((const uint8 *) pattern.data, pattern.length);
	Regex *set =
		cache[pattern.length > LONG_PATTERN ? hash % CACHE_SETS_FOR_LONG : hash % CACHE_SETS];
	Regex *oldest = set;

	for (Regex *regex = set; regex < set + CACHE_WAYS; regex++)
	{
		if (regex->pattern && regex->flags == flags &&
			bytes_equal((Bytes){regex->pattern, regex->length}, pattern))
			return regex;
		if (regex->last_used < oldest->last_used)
			oldest = regex;
	}
	compile(oldest, pattern, flags);
	return oldest;
}

Regex *
regex_open(Eval *eval, Bytes pattern, Bytes options)
{
	Regex *regex =
		pattern.length <= MAX_PATTERN_LENGTH ? find_or_compile(pattern, flags_of(options)) : NULL;

	if (!regex || !regex->pattern || regex->too_large)
	{
		eval_fail(eval, FAILURE_LIMIT);
		return NULL;
	}
	regex->last_used = ++cache_clock;
	return eval_spend(eval, regex->compile_steps + options.length) && regex->code ? regex : NULL;
}

/* The most that a backreference can compare before it fails. */
static int64
longest_group(const pcre2_callout_block *block)
{
	PCRE2_SIZE longest = 0;

	for (size_t group = 1; group < block->capture_top; group++)
	{
		const PCRE2_SIZE *ends = &block->offset_vector[2 * group];

		if (ends[0] < ends[1])
			longest = Max(longest, ends[1] - ends[0]);
	}
	return (int64) longest;
}

static int
on_callout(pcre2_callout_block *block, void *argument)
{
	Meter *meter = argument;
	const Regex *regex = meter->regex;
	int64 position = (int64) block->current_position;
	int64 bytes = llabs(position - meter->position) * (1 + regex->properties);

	if (unlikely(regex->has_backreferences))
		bytes += longest_group(block);
	meter->position = position;
	meter->steps += regex->callout_steps + bytes / BYTES_PER_STEP;
	if (likely(meter->steps < meter->next_check))
		return 0;
	meter->next_check = meter->steps + STEPS_PER_POLL;
	return meter->steps >= meter->allowed || host_interrupted() ? PCRE2_ERROR_CALLOUT : 0;
}

static bool
prepare_to_match(void)
{
	if (unlikely(!match_context) && (match_context = pcre2_match_context_create(NULL)))
		pcre2_set_heap_limit(match_context, MAX_HEAP_KB);
	if (unlikely(!quick_context))
		quick_context = pcre2_match_context_create(NULL);
	if (unlikely(!match_data))
		match_data = pcre2_match_data_create(REGEX_MAX_GROUPS, NULL);
	return match_context && quick_context && match_data;
}

/* PCRE2 gives a count of zero when there are more groups than room. */
static void
read_groups(Bytes subject, int count, RegexGroups *groups)
{
	const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(match_data);

	groups->count = count > 0 ? count : REGEX_MAX_GROUPS;
	for (int i = 0; i < groups->count; i++, ends += 2)
		groups->text[i] =
			ends[0] == PCRE2_UNSET
				? BYTES("")
				: bytes_between(subject.data + Min(ends[0], ends[1]), subject.data + ends[1]);
}

/* Gives PCRE2's status. */
static int
run(Meter *meter, Bytes subject, int start, uint32 flags, RegexGroups *groups)
{
	int status;

	if (!prepare_to_match())
		return PCRE2_ERROR_NOMEMORY;
	meter->steps = 0;
	meter->next_check = STEPS_PER_POLL;
	meter->position = start;
	pcre2_set_callout(match_context, on_callout, meter);
	status = pcre2_match(meter->regex->metered, (PCRE2_SPTR) subject.data, subject.length, start,
						 flags, match_data, match_context);
	if (status >= 0 && groups)
		read_groups(subject, status, groups);

	/* The match data keeps the heap that backtracking has grown. */
	if (unlikely(meter->steps > STEPS_PER_POLL))
	{
		pcre2_match_data_free(match_data);
		match_data = NULL;
	}
	return status;
}

/* Gives PCRE2's status, which is an error if the search has to be metered. */
static int
search_quickly(Eval *eval, Regex *regex, Bytes subject, int start, uint32 flags,
			   RegexGroups *groups)
{
	int status;

	if (!regex->may_be_quick || subject.length > QUICK_SUBJECT ||
		eval->quick_searches++ >= QUICK_SEARCHES || !prepare_to_match())
		return PCRE2_ERROR_MATCHLIMIT;
	if (regex->uses_until_jit > 0 && --regex->uses_until_jit == 0)
		pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE);

	/* The limit holds at each place in the subject, and each step within it may scan the rest. */
	pcre2_set_match_limit(quick_context, QUICK_WORK / Max(subject.length * subject.length,
														  SHORT_SUBJECT * SHORT_SUBJECT));
	status = pcre2_match(regex->code, (PCRE2_SPTR) subject.data, subject.length, start, flags,
						 match_data, quick_context);
	if (status >= 0 && groups)
		read_groups(subject, status, groups);

	/* Machine code needs far fewer steps, so the next search should have it. */
	if (status == PCRE2_ERROR_MATCHLIMIT)
		regex->uses_until_jit = Min(regex->uses_until_jit, 1);
	host_poll();
	return status;
}

static int
search_metered(Eval *eval, Regex *regex, Bytes subject, int start, uint32 flags,
			   RegexGroups *groups)
{
	Meter meter = {.regex = regex, .allowed = EVAL_MAX_STEPS - eval->steps};
	PCRE2_SIZE error_offset;
	int status;

	if (!regex->metered)
		regex->metered =
			pcre2_compile((PCRE2_SPTR) regex->pattern, regex->length,
						  regex->flags | PCRE2_AUTO_CALLOUT, &status, &error_offset, NULL);
	if (!regex->metered)
		return PCRE2_ERROR_NOMEMORY;

	/* host_poll() returns if the interrupt was no cancel. */
	while ((status = run(&meter, subject, start, flags, groups)) == PCRE2_ERROR_CALLOUT &&
		   meter.steps < meter.allowed)
		host_poll();
	eval->steps += meter.steps;
	return status;
}

Truth
regex_search(Eval *eval, Regex *regex, Bytes subject, int start, RegexEmpty empty,
			 RegexGroups *groups)
{
	static const uint32 empty_flags[] = {
		[EMPTY_AFTER_START] = PCRE2_NOTEMPTY_ATSTART, [EMPTY_NOWHERE] = PCRE2_NOTEMPTY};
	int64 rest = subject.length - start;
	int status;

	if (!eval_spend(eval,
					STEPS_PER_SEARCH + rest / MEMCHR_BYTES_PER_STEP + rest * regex->properties / 2))
		return TRUTH_ERROR;
	status = search_quickly(eval, regex, subject, start, empty_flags[empty], groups);
	if (status < PCRE2_ERROR_NOMATCH)
		status = search_metered(eval, regex, subject, start, empty_flags[empty], groups);

	if (status == PCRE2_ERROR_HEAPLIMIT || status == PCRE2_ERROR_NOMEMORY)
		eval_fail(eval, FAILURE_LIMIT);
	if (!eval_spend(eval, 0) || status < PCRE2_ERROR_NOMATCH)
		return TRUTH_ERROR;
	return status >= 0 ? TRUTH_TRUE : TRUTH_FALSE;
}
