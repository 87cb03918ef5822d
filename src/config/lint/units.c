/* Comparisons whose two sides are in different units. */
#include "config/lint/shape.h"

/* No policy means to compare one size with this many times another. */
#define IMPLAUSIBLE_RATIO 200

/* Bounds that make sense only in another unit */
#define FEW_MIB 64
#define TOO_MANY_MIB (4.0 * 1024 * 1024)
#define FEW_KIB 8192
#define EARLY_DATE 1e8

/* An attribute that has a unit, times a constant. A constant that is added is left out. */
typedef struct Quantity
{
	Code attribute; /* NULL if the code is of another form */
	Sort unit;
	double factor;
} Quantity;

static Quantity
quantity_of(Linter *linter, Code code)
{
	Op op = code_op(code = code_without_parentheses(code));
	Sort sort = sort_of(linter, code);
	Quantity quantity = {0};
	double factor = 1;

	if (sort > SORT_NUMBER)
		return (Quantity){code, sort, 1};
	if ((op == OP_ADD || op == OP_SUBTRACT) && nodes_count(code_body(code)) == 2 &&
		!isnan(constant_of(right_of(code))))
		return quantity_of(linter, left_of(code));
	if (op != OP_MULTIPLY && op != OP_DIVIDE)
		return quantity;
	foreach_node_in (operand, code_body(code))
	{
		double constant = constant_of(operand);
		bool divides = op == OP_DIVIDE && operand != left_of(code);

		if (!isnan(constant))
			factor *= divides ? 1 / constant : constant;
		else if (divides || quantity.attribute ||
				 !(quantity = quantity_of(linter, operand)).attribute)
			return (Quantity){0};
	}
	quantity.factor *= factor;
	return quantity;
}

static const char *
describe(Quantity quantity)
{
	return psprintf("%s is %s", code_text(quantity.attribute),
					quantity.unit == SORT_KIB   ? "in KiB"
					: quantity.unit == SORT_MIB ? "in MiB"
												: "a date, in seconds since 1970");
}

/* NaN for what is no size. */
static double
bytes_in(Sort unit)
{
	return unit == SORT_KIB ? 1024 : unit == SORT_MIB ? 1024 * 1024 : NAN;
}

void
check_sizes(Linter *linter, Code operation, Code left, Code right)
{
	Quantity a = quantity_of(linter, left);
	Quantity b = quantity_of(linter, right);
	double ratio = (a.factor / bytes_in(a.unit)) / (b.factor / bytes_in(b.unit));

	if (ratio >= IMPLAUSIBLE_RATIO || (ratio > 0 && ratio <= 1.0 / IMPLAUSIBLE_RATIO))
		lint_warning(linter, place_of_code(linter, operation), "units",
					 psprintf("%s and %s, so %s is off by a factor of about 1024", describe(a),
							  describe(b), code_text(operation)),
					 code_mentions(operation, "ResidentSetSize*")
						 ? "use MemoryUsage, which is in MiB"
						 : "bring both sides to the same unit");
}

static void
check_bound(Linter *linter, Code comparison, Quantity quantity, double bound)
{
	double least = quantity.unit == SORT_KIB   ? FEW_KIB
				   : quantity.unit == SORT_MIB ? FEW_MIB
											   : EARLY_DATE;

	bound /= quantity.factor;
	if ((bound > 1 && bound <= least) || (quantity.unit == SORT_MIB && bound >= TOO_MANY_MIB))
		lint_warning(linter, place_of_code(linter, comparison), "units",
					 psprintf("%s, so %.0f is an unlikely bound", describe(quantity), bound),
					 quantity.unit == SORT_DATE
						 ? psprintf("compare time() - %s", code_text(quantity.attribute))
						 : "give the bound in that unit");
}

void
check_units(Linter *linter, Code comparison, Code left, Code right)
{
	Quantity a = quantity_of(linter, left);
	Quantity b = quantity_of(linter, right);

	if (!op_orders(code_op(comparison)))
		return;
	if (a.attribute && b.attribute)
		check_sizes(linter, comparison, left, right);
	else if (a.attribute || b.attribute)
		check_bound(linter, comparison, a.attribute ? a : b,
					constant_of(a.attribute ? right : left));
}
