EXTENSION = classad
MODULE_big = classad

root := $(dir $(firstword $(MAKEFILE_LIST)))
in_tree = $(patsubst $(root)%,%,$(sort $(wildcard $(addprefix $(root),$(1)))))
version := $(shell sed -n "s/^default_version = '\(.*\)'/\1/p" $(root)classad.control)

OBJS = $(patsubst %.c,%.o,$(filter-out src/cli/%,$(call in_tree,src/*/*.c src/*/*/*.c)))
client_sources = $(call in_tree,src/cli/*.c) src/dump/split.c src/dump/extent.c
CLIENT_OBJS = $(client_sources:.c=.client.o)
# PGXS would link a PROGRAM from the library's objects.
SCRIPTS_built = pg_classad
DATA_built = classad--$(version).sql
REGRESS = $(basename $(notdir $(call in_tree,test/sql/*.sql)))
REGRESS_OPTS = --inputdir=$(root)test --load-extension=classad --encoding=UTF8 --no-locale
EXTRA_CLEAN = $(CLIENT_OBJS) $(CLIENT_OBJS:.o=.d) $(OBJS:.o=.d)

PG_CPPFLAGS = -I$(root)src '-DPGDLLEXPORT=__attribute__((visibility("default")))'
# -O3 vectorises the matcher's loops. No fused multiply-add: reals must round as in HTCondor.
PG_CFLAGS = -O3 -fno-trapping-math -ffp-contract=off -fvisibility=hidden -MMD -MP \
	-Wall -Wextra -Wno-unused-parameter -Wno-declaration-after-statement $(COPT)
SHLIB_LINK = -lpcre2-8 -llz4 -lexpat

# The server's JIT cannot inline functions that use hidden symbols, so make no bitcode.
override with_llvm = no

PG_CONFIG ?= pg_config
PGXS := $(shell $(PG_CONFIG) --pgxs)
include $(PGXS)
-include $(OBJS:.o=.d) $(CLIENT_OBJS:.o=.d)

pg_classad: $(CLIENT_OBJS)
	$(CC) $(CFLAGS) $^ -L$(pkglibdir) -lpgcommon -lpgport $(libpq) $(LDFLAGS) $(LDFLAGS_EX) -lm -o $@

%.client.o: %.c classad.control
	$(CC) $(CFLAGS) -DFRONTEND '-DCLASSAD_VERSION="$(version)"' $(CPPFLAGS) -I$(includedir) -c $< -o $@

$(DATA_built): $(call in_tree,sql/*.sql)
	cat $^ > $@

# The archive for PGXN, of what is committed.
.PHONY: dist
dist:
	git -C $(root) archive --format=zip --prefix=classad-$(version)/ \
		--output='$(CURDIR)/classad-$(version).zip' HEAD

# A build outside the source tree takes only sources from it, and starts without these folders.
VPATH =
vpath %.c $(root)
vpath %.control $(root)
vpath sql/%.sql $(root)
installcheck: | $(CURDIR)/expected
$(CURDIR)/expected:
	ln -s $(root)expected $@
$(OBJS) $(CLIENT_OBJS): | $(sort $(dir $(OBJS) $(CLIENT_OBJS)))
src/%/:
	mkdir -p $@
