/*
 * Keys for an inverted index, and what a constraint needs of them.
 *
 * An attribute has one key: a hash of its name, above a code for its value. Values that "==" finds
 * equal have the same code, and every value that is not a literal has the code for "computed",
 * which each test on that name accepts. Keys collide, so an ad that they admit must be rechecked.
 * They are in users' indexes, and must never change.
 */
#ifndef CLASSAD_KEYS_H
#define CLASSAD_KEYS_H

#include "lang/code.h"

/* GIN's setup for a scan is quadratic in this. */
#define MAX_CONDITION_KEYS 1024

extern int64 attribute_key(const Attribute *attribute);

static inline bool
keys_share_name(int64 a, int64 b)
{
	return (uint64) a >> 32 == (uint64) b >> 32;
}

typedef enum TestKind
{
	TEST_ALL, /* of the tests within it */
	TEST_ANY,
	TEST_KEY,
	TEST_KEYS_FROM /* this key, or a higher one of the same name */
} TestKind;

/* The tests within one follow it, and end before the test at "end". */
typedef struct KeyTest
{
	TestKind kind;
	int end;
	int64 key;
} KeyTest;

/* Something that is true of the keys of every ad sought. With no tests, it rules out nothing. */
typedef struct KeyCondition
{
	KeyTest *tests;
	int count;
	int capacity;
	int key_count;
	bool reads_my;
} KeyCondition;

/* For the ads of which the constraint is true, when there is no target. */
extern KeyCondition condition_for_constraint(Code constraint);

/* For the ads that have all of these attributes, or any. */
extern KeyCondition condition_for_names(TestKind kind, const AdName *names, int count);

/* "found" has a byte for each test of a key, in order, which is 0 if the ad surely fails it. */
extern bool condition_admits(const KeyCondition *condition, const char *found);

#endif
