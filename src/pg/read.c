#include "pg/read.h"

#include "funcapi.h"

#include "dump/long.h"
#include "dump/split.h"
#include "dump/xml.h"
#include "pg/compat.h"
#include "pg/json.h"
#include "pg/syntax_error.h"

typedef struct Reader
{
	Bytes text;
	Source source;
	Splitter splitter;
} Reader;

static Reader
reader_for(Bytes text)
{
	return (Reader){.text = text, .source = source_of(text, session_zone())};
}

/* These parsers are not ours, and must be given exactly one ad. */
static bool
parse_cut_out(Reader *reader, bool (*parse)(Source *, StringInfo), StringInfo code)
{
	Source ad;

	if (split_next(&reader->splitter, &reader->source) != SPLIT_AD)
		return false;
	ad = source_of(reader->splitter.ad, reader->source.zone);
	if (parse(&ad, code))
		return true;
	reader->source.error = ad.error;
	return false;
}

static bool
parse_in_format(Reader *reader, StringInfo code)
{
	switch (reader->splitter.format)
	{
		case DUMP_JSON:
			return parse_cut_out(reader, parse_json_ad, code);
		case DUMP_XML:
			return parse_cut_out(reader, parse_xml_ad, code);
		case DUMP_NEW:
			return parse_ad(&reader->source, code);
		default:
			return parse_long_ad(&reader->source, code);
	}
}

static Split
read_next(Reader *reader, StringInfo code)
{
	Split split = split_start(&reader->splitter, &reader->source);

	initStringInfo(code);
	if (split != SPLIT_AD)
		return split;
	reader->splitter.in_ad = !parse_in_format(reader, code);
	return reader->splitter.in_ad ? SPLIT_FAILED : SPLIT_AD;
}

/* Leaves an error in the source unless the text has exactly one ad. */
static void
read_only_ad(Reader *reader, StringInfo code)
{
	Source *source = &reader->source;
	Split split;

	reader->splitter.wants_one_ad = true;
	split = read_next(reader, code);
	if (split == SPLIT_END)
		source->error = syntax_error(source->at, "expected an ad; an empty one is written []");
	else if (split == SPLIT_AD && split_start(&reader->splitter, source) == SPLIT_AD)
		source->error = syntax_error(
			source->at, "expected the end of the text after one ad; classad_read() reads several");
}

Datum
ad_from_text(Bytes text, Node *context)
{
	Reader reader = reader_for(text);
	StringInfoData code;

	read_only_ad(&reader, &code);
	if (!reader.source.error.message)
		return parsed_ad_datum(code_at(&code, 0));
	report_syntax_error(context, "ClassAd", text, reader.source.error);
	return (Datum) 0;
}

Datum
expr_from_text(Bytes text, Node *context)
{
	Source source = source_of(text, session_zone());
	StringInfoData code;

	initStringInfo(&code);
	if (parse_expression(&source, &code))
		return expr_datum(code_at(&code, 0));
	report_syntax_error(context, "ClassAd expression", text, source.error);
	return (Datum) 0;
}

static void
report_broken_dump(const Reader *reader)
{
	long long count = reader->splitter.count;
	const char *subject = "dump";

	if (reader->splitter.in_ad)
		subject = psprintf("dump in ad %lld", count);
	else if (count > 0)
		subject = psprintf("dump after ad %lld", count);
	report_syntax_error(NULL, subject, reader->text, reader->source.error);
}

/* An ad for each call, so that the executor frees what reading it took. */
SQL_FUNCTION(classad_read)
{
	FuncCallContext *calls;
	StringInfoData code;
	Split split;

	if (SRF_IS_FIRSTCALL())
	{
		MemoryContext caller;

		calls = SRF_FIRSTCALL_INIT();
		caller = MemoryContextSwitchTo(calls->multi_call_memory_ctx);
		calls->user_fctx = palloc(sizeof(Reader));
		*(Reader *) calls->user_fctx = reader_for(datum_bytes(PG_GETARG_DATUM(0)));
		MemoryContextSwitchTo(caller);
	}
	calls = SRF_PERCALL_SETUP();
	split = read_next(calls->user_fctx, &code);
	if (split == SPLIT_FAILED)
		report_broken_dump(calls->user_fctx);
	if (split == SPLIT_END)
		SRF_RETURN_DONE(calls);
	SRF_RETURN_NEXT(calls, parsed_ad_datum(code_at(&code, 0)));
}
