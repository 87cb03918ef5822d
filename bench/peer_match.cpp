// Matches jobs to slots with HTCondor's own library, the way its negotiator does: both sides
// optimised for matchmaking, and one job standing for its whole cluster.
//
//   peer_match SLOTS.ads JOBS.ads [STEP]     (STEP: take only every STEP-th cluster)
//
// Ads are known by their position in their file, from 1.  stdout has a line per cluster taken:
// its first job, how many slots match, the sum of those slots, the best slot, the job's Rank of
// that slot and the slot's Rank of the job.  stderr ends with CPU seconds by phase, and counts.
#include <classad/classad_distribution.h>

#include <cstdio>
#include <ctime>
#include <fstream>
#include <set>
#include <vector>

using classad::ClassAd;
using Ads = std::vector<ClassAd *>;

// From libcondor_utils, whose headers are not packaged.
void config();
void ClassAdReconfig();
bool InsertLongFormAttrValue(ClassAd &, const char *, bool use_cache);
bool IsAMatch(ClassAd *, ClassAd *);
int EvalFloat(const char *, ClassAd *, ClassAd *, double &);

struct Matches
{
	size_t count = 0;
	size_t position_sum = 0;
	double best_rank = 0;
	std::vector<size_t> best; // the indexes of the slots that have that rank
};

static double
cpu_seconds()
{
	return double(clock()) / CLOCKS_PER_SEC;
}

static Ads
read_ads(const char *path)
{
	Ads ads;
	std::ifstream in(path);
	if (!in)
	{
		perror(path);
		exit(1);
	}
	bool between = true;
	for (std::string line; std::getline(in, line); between = line.empty())
	{
		if (line.ends_with('\r'))
			line.pop_back();
		if (line.empty() || line[0] == '#')
			continue;
		if (between)
			ads.push_back(new ClassAd);
		if (!InsertLongFormAttrValue(*ads.back(), line.c_str(), true))
		{
			fprintf(stderr, "%s: cannot parse: %s\n", path, line.c_str());
			exit(1);
		}
	}
	return ads;
}

// The index of each cluster's first job.  A job without a ClusterId is a cluster of its own.
static std::vector<size_t>
first_of_clusters(const Ads &jobs)
{
	std::vector<size_t> firsts;
	std::set<long long> seen;
	for (size_t n = 0; n < jobs.size(); n++)
	{
		long long cluster;
		if (!jobs[n]->EvaluateAttrInt("ClusterId", cluster) || seen.insert(cluster).second)
			firsts.push_back(n);
	}
	return firsts;
}

// Left to itself, EvalFloat takes the target's Rank where my has none.  We define that as 0.
static double
rank_of(ClassAd *my, ClassAd *target)
{
	double rank = 0;
	return my->Lookup("Rank") && EvalFloat("Rank", my, target, rank) ? rank : 0;
}

static Matches
match(ClassAd *job, const Ads &slots)
{
	Matches found;
	classad::MatchClassAd::OptimizeLeftAdForMatchmaking(job, nullptr);
	for (size_t n = 0; n < slots.size(); n++)
	{
		if (!IsAMatch(job, slots[n]))
			continue;
		const double rank = rank_of(job, slots[n]);
		if (found.count++ == 0 || rank > found.best_rank)
		{
			found.best_rank = rank;
			found.best.clear();
		}
		if (rank == found.best_rank)
			found.best.push_back(n);
		found.position_sum += n + 1;
	}
	return found;
}

// Breaking ties by the slots' Rank serves only to check answers, so it is not timed.
static void
print(size_t position, ClassAd *job, const Ads &slots, const Matches &found)
{
	size_t slot = 0;
	double slot_rank = 0;
	for (size_t n : found.best)
	{
		const double rank = rank_of(slots[n], job);
		if (slot == 0 || rank > slot_rank)
		{
			slot = n + 1;
			slot_rank = rank;
		}
	}
	printf("%zu\t%zu\t%zu\t%zu\t%.17g\t%.17g\n", position, found.count, found.position_sum, slot,
		   found.best_rank, slot_rank);
}

int
main(int argc, char **argv)
{
	const int step = argc > 3 ? atoi(argv[3]) : 1;
	if (argc < 3 || step < 1)
	{
		fprintf(stderr, "usage: peer_match SLOTS.ads JOBS.ads [STEP]\n");
		return 2;
	}
	setenv("CONDOR_CONFIG", "ONLY_ENV", 1);
	setenv("TZ", "UTC", 1);
	config();
	ClassAdReconfig();

	const double start = cpu_seconds();
	const Ads slots = read_ads(argv[1]), jobs = read_ads(argv[2]);
	const double parse_seconds = cpu_seconds() - start;

	for (ClassAd *slot : slots)
		classad::MatchClassAd::OptimizeRightAdForMatchmaking(slot, nullptr);

	const std::vector<size_t> clusters = first_of_clusters(jobs);
	double match_seconds = 0;
	for (size_t n = 0; n < clusters.size(); n += step)
	{
		ClassAd *job = jobs[clusters[n]];
		const double before = cpu_seconds();
		const Matches found = match(job, slots);
		match_seconds += cpu_seconds() - before;
		print(clusters[n] + 1, job, slots, found);
	}
	fprintf(stderr, "parse_s=%.6f match_s=%.6f clusters=%zu\n", parse_seconds, match_seconds,
			clusters.size());
}
