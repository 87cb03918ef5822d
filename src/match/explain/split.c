/* Splits at "&&", through parentheses and through references to the ad's own attributes. */
#include "match/explain/survey.h"

/* Past this many, a reference stays one clause: they may fan out. */
#define MOST_FOLLOWED 1000

typedef struct Splitter
{
	Ad *ad;
	StringInfo pieces;
	int followed;
	Code path[SPLIT_MOST_NESTED];
	int depth;
	int height; /* of "&&" within one another */
} Splitter;

Code
requirements_reference(void)
{
	static const uint8 code[] = {OP_SELECT,
								 8,
								 OP_KNOWN_NAME,
								 2,
								 NAME_MY & 0xFF,
								 NAME_MY >> 8,
								 OP_KNOWN_NAME,
								 2,
								 NAME_Requirements & 0xFF,
								 NAME_Requirements >> 8};

	return code;
}

Code
reference_name(Code code)
{
	if (code_op(code) == OP_SELECT)
		return code_end(code_body(code).next);
	return op_is_name(code_op(code)) ? code : NULL;
}

static bool
is_own_scope(Ad *ad, Code code)
{
	return code_op(code) == OP_KNOWN_NAME && code_name(code).id == NAME_MY &&
		   !ad_find_id(ad, NAME_MY);
}

/* A literal says nothing without its name, so "Start" is not followed to "false". */
static Code
definition_to_follow(Splitter *splitter, Code code, AdName *name)
{
	Code definition;

	if (!reference_name(code) || splitter->depth == SPLIT_MOST_NESTED ||
		splitter->followed >= MOST_FOLLOWED ||
		(code_op(code) == OP_SELECT && !is_own_scope(splitter->ad, code_body(code).next)))
		return NULL;
	*name = code_name(reference_name(code));
	definition = ad_find(splitter->ad, name);
	if (!definition || op_is_literal(code_op(code_without_parentheses(definition))))
		return NULL;
	for (int i = 0; i < splitter->depth; i++)
		if (splitter->path[i] == definition)
			return NULL;
	return definition;
}

static void
split(Splitter *splitter, Code code, AdName source)
{
	Piece piece = {code_without_parentheses(code), source};
	AdName name;
	Code definition = definition_to_follow(splitter, piece.code, &name);

	host_poll();
	if (definition)
	{
		splitter->followed++;
		splitter->path[splitter->depth++] = definition;
		split(splitter, definition, name);
		splitter->depth--;
	}
	else if (code_op(piece.code) == OP_AND && splitter->height < CODE_MAX_HEIGHT)
	{
		splitter->height++;
		foreach_node_in (operand, code_body(piece.code))
			if (code_op(code_without_parentheses(operand)) != OP_TRUE)
				split(splitter, operand, source);
		splitter->height--;
	}
	else
		buffer_append(splitter->pieces, bytes_between(&piece, &piece + 1));
}

void
split_requirements(Ad *ad, StringInfo pieces)
{
	Code code = ad_find_id(ad, NAME_Requirements);
	Splitter splitter = {.ad = ad, .pieces = pieces, .path = {code}, .depth = 1};

	split(&splitter, code ? code : requirements_reference(), name_from_id(NAME_Requirements));
}
