#include "lang/function.h"

#include "lang/functions/tables.h"

static const Function *const tables[] = {
	argument_functions, expression_functions, host_functions,    list_functions,
	number_functions,   pattern_functions,    string_functions,  string_list_functions,
	time_functions,     type_functions,       version_functions,
};

static const Function *by_name[NOT_IN_DICTIONARY + 1];

static pg_noinline void
index_tables(void)
{
	for (size_t i = 0; i < lengthof(tables); i++)
		for (const Function *function = tables[i]; function->call; function++)
			by_name[function->name] = function;
}

const Function *
function_find(NameId name, int count)
{
	const Function *function;

	if (unlikely(!by_name[NAME_time]))
		index_tables();
	function = by_name[name];
	return function && count >= function->min_args && count <= function->max_args ? function : NULL;
}

Value
function_apply(Eval *eval, const Function *function, const Value *args, int count)
{
	int64 bytes = 0;

	for (int i = 0; i < count; i++)
		if (args[i].type == VALUE_STRING)
			bytes += args[i].length;
	if (!eval_spend_bytes(eval, bytes))
		return ERROR_VALUE;
	return function->call(
		&(Call){.eval = eval, .name = function->name, .count = count, .args = args});
}
