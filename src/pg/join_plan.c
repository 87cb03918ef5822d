/* Offers the join node to the planner, at a cost that can be compared with the server's own joins.
 */
#include "pg/join.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/restrictinfo.h"
#include "optimizer/tlist.h"
#include "utils/lsyscache.h"

#include "pg/compat.h"
#include "pg/datum.h"

/* In evaluations of one pair. */
#define COST_PER_AD 3.0
#define COST_PER_PAIR 0.0005

/* A semi-join with other conditions goes through a row's matches until one meets them. */
#define SHARE_TRIED_FOR_A_PARTNER 0.05

/* Rows this many times as wide as the others are taken to be the slots. */
#define SLOT_WIDTH_RATIO 1.5

bool join_enabled;
int join_memory_kb;

static set_join_pathlist_hook_type next_hook;

extern PGDLLEXPORT Datum classad_matches(PG_FUNCTION_ARGS);

typedef struct JoinSketch
{
	PlannerInfo *root;
	RelOptInfo *rel;
	Path *outer;
	Path *inner;
	JoinType type;

	RestrictInfo *match;
	Oid function;
	List *ads;       /* the outer's and the inner's */
	bool as_written; /* the inner's is on the right of the operator */
} JoinSketch;

static bool
is_match_function(Oid function)
{
	const char *name = get_func_name(function);
	FmgrInfo info;

	if (!name || strcmp(name, "classad_matches") != 0)
		return false;
	fmgr_info(function, &info);
	return info.fn_addr == classad_matches;
}

static bool
comes_from(PlannerInfo *root, Node *ad, const Path *path)
{
	Relids relids = pull_varnos(root, ad);

	return !bms_is_empty(relids) && bms_is_subset(relids, path->parent->relids);
}

/* A WHERE clause above an outer join only filters its result. */
static bool
decides_join(const JoinSketch *join, RestrictInfo *clause)
{
	return !IS_OUTER_JOIN(join->type) || !RINFO_IS_PUSHED_DOWN(clause, join->rel->relids);
}

static bool
try_as_match(JoinSketch *join, RestrictInfo *clause)
{
	Expr *call = clause->clause;
	List *ads;

	if (!IsA(call, OpExpr) && !IsA(call, FuncExpr))
		return false;
	ads = IsA(call, OpExpr) ? ((OpExpr *) call)->args : ((FuncExpr *) call)->args;
	join->function =
		IsA(call, OpExpr) ? get_opcode(((OpExpr *) call)->opno) : ((FuncExpr *) call)->funcid;
	if (list_length(ads) != 2 || !decides_join(join, clause) ||
		!is_match_function(join->function) || contain_volatile_functions((Node *) ads))
		return false;

	join->match = clause;
	join->as_written = comes_from(join->root, lsecond(ads), join->inner);
	join->ads = join->as_written ? ads : list_make2(lsecond(ads), linitial(ads));
	return comes_from(join->root, linitial(join->ads), join->outer) &&
		   comes_from(join->root, lsecond(join->ads), join->inner);
}

/*
 * The matcher is much quicker with the slots as its inner side, for reasons that statistics do not
 * show: jobs repeat and slots do not. Slots have the larger ads, or else stand on the right.
 */
static bool
has_slots_inside(const JoinSketch *join)
{
	double outer_width = join->outer->pathtarget->width;
	double inner_width = join->inner->pathtarget->width;

	if (Max(outer_width, inner_width) >= SLOT_WIDTH_RATIO * Min(outer_width, inner_width))
		return inner_width > outer_width;
	return join->as_written;
}

static void
estimate_cost(const JoinSketch *join, SpecialJoinInfo *special, List *others, Path *path)
{
	double pairs = join->outer->rows * join->inner->rows;
	double matches = join->outer->rows;
	double tried = matches; /* on the other conditions */
	QualCost match;
	QualCost other;

	cost_qual_eval(&match, list_make1(join->match), join->root);
	cost_qual_eval(&other, others, join->root);
	if (join->type == JOIN_INNER || join->type == JOIN_LEFT)
		tried = matches =
			pairs * clause_selectivity(join->root, (Node *) join->match, 0, join->type, special);
	else if (others)
		tried = pairs * SHARE_TRIED_FOR_A_PARTNER;

	path->startup_cost = join->outer->startup_cost + join->inner->total_cost + other.startup +
						 path->pathtarget->cost.startup +
						 join->inner->rows * COST_PER_AD * match.per_tuple;
	path->total_cost = path->startup_cost + join->outer->total_cost - join->outer->startup_cost +
					   (join->outer->rows + pairs * COST_PER_PAIR) * match.per_tuple +
					   matches * cpu_tuple_cost + tried * other.per_tuple +
					   path->rows * path->pathtarget->cost.per_tuple;
}

/* Whether both are one column or placeholder, whichever outer joins they have been through. */
static bool
is_same_column(const Node *a, const Node *b)
{
	if (IsA(a, Var) && IsA(b, Var))
		return ((Var *) a)->varno == ((Var *) b)->varno &&
			   ((Var *) a)->varattno == ((Var *) b)->varattno;
	return IsA(a, PlaceHolderVar) && IsA(b, PlaceHolderVar) &&
		   ((PlaceHolderVar *) a)->phid == ((PlaceHolderVar *) b)->phid;
}

static Node *
find_column(const Node *column, List *columns)
{
	ListCell *cell;

	foreach (cell, columns)
		if (is_same_column(column, lfirst(cell)))
			return lfirst(cell);
	return NULL;
}

/* A copy of the expression, with each of its columns as it is in the list. */
static Node *
respell(Node *expression, void *columns)
{
	Node *column = expression ? find_column(expression, columns) : NULL;

	return column ? copyObject(column) : mutate_expression(expression, respell, columns);
}

/* The inputs that an expression reads, as it spells them. */
static List *
columns_read(Node *expression, List *inputs)
{
	List *columns = NIL;
	ListCell *cell;

	foreach (cell, pull_var_clause(expression, PVC_INCLUDE_PLACEHOLDERS))
		if (find_column(lfirst(cell), inputs))
			columns = lappend(columns, lfirst(cell));
		else if (IsA(lfirst(cell), PlaceHolderVar))
			columns = list_concat(
				columns, columns_read((Node *) lfirst_node(PlaceHolderVar, cell)->phexpr, inputs));
	return columns;
}

/*
 * From PostgreSQL 16 on, a column is marked with the outer joins that may have made it null, and a
 * scan must mark it the same way throughout. The nodes above rely on the marks in our result, so
 * those are the ones to keep.
 */
static List *
scan_columns(RelOptInfo *rel, List *children)
{
	List *inputs = NIL;
	ListCell *child;

	foreach (child, children)
		inputs = list_concat(inputs, get_tlist_exprs(((Plan *) lfirst(child))->targetlist, true));
	return (List *) respell((Node *) inputs, columns_read((Node *) rel->reltarget->exprs, inputs));
}

/* The path's custom_private has the JoinType, the JoinExpressions and the filters. */
static Plan *
plan_join(PlannerInfo *root, RelOptInfo *rel, CustomPath *path, List *target_list, List *clauses,
		  List *children)
{
	CustomScan *scan = makeNode(CustomScan);
	List *columns = scan_columns(rel, children);

	scan->scan.plan.targetlist = target_list;
	scan->scan.plan.qual = (List *) respell(lthird(path->custom_private), columns);
	scan->flags = path->flags;
	scan->custom_plans = children;
	scan->custom_exprs = (List *) respell(lsecond(path->custom_private), columns);
	scan->custom_private = list_make1(linitial(path->custom_private));
	scan->custom_scan_tlist = make_tlist_from_pathtarget(&(PathTarget){.exprs = columns});
	scan->methods = &join_scan_methods;
	return &scan->scan.plan;
}

static void
add_join_path(const JoinSketch *join, JoinPathExtraData *extra)
{
	static const CustomPathMethods methods = {.CustomName = "ClassAd Join",
											  .PlanCustomPath = plan_join};
	CustomPath *path = makeNode(CustomPath);
	List *others = list_delete_ptr(gate_custom_join(path, extra->restrictlist), join->match);
	List *conditions = NIL;
	List *filters = NIL;
	Expr *match = (Expr *) makeFuncExpr(join->function, BOOLOID, join->ads, InvalidOid, InvalidOid,
										COERCE_EXPLICIT_CALL);
	ListCell *cell;

	foreach (cell, others)
	{
		RestrictInfo *clause = lfirst(cell);
		List **list = decides_join(join, clause) ? &conditions : &filters;

		*list = lappend(*list, clause->clause);
	}

	path->path.pathtype = T_CustomScan;
	path->path.parent = join->rel;
	path->path.pathtarget = join->rel->reltarget;
	path->path.rows = join->rel->rows;
	path->path.parallel_safe =
		join->rel->consider_parallel && join->outer->parallel_safe && join->inner->parallel_safe;
	inherit_disabled_nodes(&path->path, join->outer, join->inner);
	estimate_cost(join, extra->sjinfo, others, &path->path);
	path->flags = CUSTOMPATH_SUPPORT_PROJECTION;
	path->custom_paths = list_make2(join->outer, join->inner);
	path->custom_private =
		list_make3(makeInteger(join->type), list_make2(match, conditions), filters);
	path->methods = &methods;
	add_path(join->rel, &path->path);
}

/* The share of all pairs that meet these clauses, even if the join needs only one for a row. */
static Selectivity
share_of_pairs(const JoinSketch *join, List *clauses)
{
	Relids outer = join->outer->parent->relids;
	Relids inner = join->inner->parent->relids;
	SpecialJoinInfo plain = {.type = T_SpecialJoinInfo,
							 .min_lefthand = outer,
							 .syn_lefthand = outer,
							 .min_righthand = inner,
							 .syn_righthand = inner,
							 .jointype = JOIN_INNER};

	return clauselist_selectivity(join->root, clauses, 0, JOIN_INNER, &plain);
}

/*
 * The server charges a hashed semi- or anti-join for one test of "<=>" for each row that finds a
 * partner. But a row goes through its bucket until it finds one, and through all of it if it fails.
 */
static void
charge_for_failed_tests(const JoinSketch *join, Selectivity finding_partner, HashPath *hash)
{
	double bucket = join->inner->rows * share_of_pairs(join, hash->path_hashclauses);
	double matching = share_of_pairs(join, list_make1(join->match));
	double failed = finding_partner * Min(bucket, (1 - matching) / Max(matching, 1e-9)) +
					(1 - finding_partner) * bucket;
	QualCost match;

	cost_qual_eval(&match, list_make1(join->match), join->root);
	hash->jpath.path.total_cost += hash->jpath.outerjoinpath->rows * failed * match.per_tuple;
}

/* Takes those that the server has just made off the list, and adds them again at their true cost.
 */
static void
recost_hash_joins(const JoinSketch *join, JoinPathExtraData *extra, List **paths,
				  void (*add)(RelOptInfo *, Path *))
{
	ListCell *cell;
	List *underrated = NIL;

	foreach (cell, *paths)
	{
		JoinPath *path = lfirst(cell);

		if (IsA(path, HashPath) && path->jointype == join->type &&
			bms_equal(path->outerjoinpath->parent->relids, join->outer->parent->relids))
			underrated = lappend(underrated, path);
	}
	*paths = list_difference_ptr(*paths, underrated);
	foreach (cell, underrated)
	{
		charge_for_failed_tests(join, extra->semifactors.outer_match_frac, lfirst(cell));
		add(join->rel, lfirst(cell));
	}
}

/* A join that a foreign server can do is left to it. */
static bool
is_supported(const JoinSketch *join)
{
	return (join->type == JOIN_INNER || join->type == JOIN_LEFT || join->type == JOIN_SEMI ||
			join->type == JOIN_ANTI) &&
		   !join->rel->fdwroutine && bms_is_empty(join->rel->lateral_relids) &&
		   !join->outer->param_info && !join->inner->param_info;
}

static void
consider_join(PlannerInfo *root, RelOptInfo *rel, RelOptInfo *outer, RelOptInfo *inner,
			  JoinType type, JoinPathExtraData *extra)
{
	JoinSketch join = {root, rel, outer->cheapest_total_path, inner->cheapest_total_path,
					   .type = type};
	ListCell *cell;

	if (next_hook)
		next_hook(root, rel, outer, inner, type, extra);
	if (!join_enabled || !is_supported(&join))
		return;
	foreach (cell, extra->restrictlist)
		if (try_as_match(&join, lfirst(cell)))
		{
			if (type == JOIN_SEMI || type == JOIN_ANTI)
			{
				recost_hash_joins(&join, extra, &rel->pathlist, add_path);
				recost_hash_joins(&join, extra, &rel->partial_pathlist, add_partial_path);
			}
			if (type != JOIN_INNER || has_slots_inside(&join))
				add_join_path(&join, extra);
			return;
		}
}

void
join_install(void)
{
	RegisterCustomScanMethods(&join_scan_methods);
	next_hook = set_join_pathlist_hook;
	set_join_pathlist_hook = consider_join;
}
