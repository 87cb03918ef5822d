#include "fuzz.h"

#include "dump/long.h"
#include "dump/split.h"
#include "dump/write.h"
#include "lang/printer.h"

Code
parsed(bool (*parse)(Source *, StringInfo), Bytes text)
{
	Source source = source_of(text, NULL);
	StringInfo code = makeStringInfo();

	if (parse(&source, code))
		return code_at(code, 0);
	assert(source.error.message && source.error.at >= text.data && source.error.at <= source.end);
	return NULL;
}

Ad *
stored(Code code)
{
	StringInfo bytes = makeStringInfo();
	Ad *ad = palloc(sizeof(Ad));

	ad_store(code, bytes);
	ad_open(ad, bytes_of(bytes), palloc0(sizeof(AdBuffer)));
	return ad;
}

static bool
same_code(Code a, Code b)
{
	return a && b && bytes_equal(code_bytes(a), code_bytes(b));
}

/* The text must be valid, and the splitter must take all of it as one ad. */
static void
check_written(Code ad, Refusal (*write)(StringInfo, Code), bool (*parse)(Source *, StringInfo))
{
	StringInfo text = makeStringInfo();
	Splitter splitter = {.wants_one_ad = true};
	Source source;

	if (write(text, ad).reason)
		return;
	source = source_of(bytes_of(text), NULL);
	assert(host_valid_prefix(bytes_of(text)) == text->len);
	assert(split_next(&splitter, &source) == SPLIT_AD && splitter.ad.length == text->len);
	assert(!parse || same_code(ad, parsed(parse, splitter.ad)));
}

static void
check_stored(Code code)
{
	Ad *ad = stored(code);
	StringInfo unpacked = makeStringInfo();

	for (Nodes body = code_body(code); nodes_left(&body);)
	{
		Attribute attribute = nodes_take_attribute(&body);

		assert(same_code(attribute.value, ad_find(ad, &attribute.name)));
	}
	ad_to_code(ad, unpacked);
	assert(same_code(code, code_at(unpacked, 0)));
}

void
check_round_trips(Code code)
{
	StringInfo text = makeStringInfo();

	assert(code_within_limits(code));
	print_code(text, code, PRINT_EXACT);
	assert(host_valid_prefix(bytes_of(text)) == text->len);
	assert(same_code(code, parsed(parse_expression, bytes_of(text))));
	if (code_op(code) != OP_AD)
		return;
	check_stored(code);
	check_written(code, write_new_ad, parse_ad);
	check_written(code, write_long_ad, parse_long_ad);
	check_written(code, write_json_ad, NULL); /* its parser is the server's */
}
