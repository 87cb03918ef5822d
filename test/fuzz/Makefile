# scripts/fuzz runs this in a build directory, where "source" leads to the checkout.

targets := $(basename $(notdir $(wildcard source/test/fuzz/targets/*.c)))
shared := $(wildcard $(addprefix source/,src/lang/*.c src/lang/*/*.c src/dump/*.c src/config/*.c \
	src/config/*/*.c test/fuzz/*.c))
objects := $(shared:source/%.c=objects/%.o)

CC = clang
CPPFLAGS = -DFRONTEND -D_GNU_SOURCE -Isource/src -isystem $(shell $(PG_CONFIG) --includedir-server)
# simplehash.h calls this, and the real one would bring a second palloc with it.
CPPFLAGS += '-Dpg_fatal(...)=abort()'
# PostgreSQL builds the extension with -fwrapv and -fno-strict-aliasing too.
CFLAGS = -g -O1 -fwrapv -fno-strict-aliasing -fsanitize=fuzzer,address,undefined \
	-fno-sanitize-recover=all -MMD -MP
LDLIBS = -L$(shell $(PG_CONFIG) --pkglibdir) -L$(shell $(PG_CONFIG) --libdir) -lpgcommon -lpgport \
	-lpcre2-8 -llz4 -lexpat

$(targets): %: objects/test/fuzz/targets/%.o $(objects)
	$(CC) $(CFLAGS) $^ $(LDLIBS) -o $@

objects/%.o: source/%.c
	mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

-include $(objects:.o=.d) $(targets:%=objects/test/fuzz/targets/%.d)
