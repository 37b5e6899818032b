# How the course is built, tested and linted. The top Makefile runs this; it suits GNU make 3.81.

.PHONY: programs sdl-programs bench-programs udp-ping test-programs lint format fairness symbols always
.SECONDARY:
.DELETE_ON_ERROR:

CFLAGS ?= -O2 -g
# Hoverball's rules must round alike on processors that can fuse a multiplication with an addition.
STANDARD := -std=c11 -ffp-contract=off -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE
# An enum is how C names an integer constant, so it may be used with a double. Only clang has that warning.
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
  -Wno-enum-float-conversion
SHARED := -fPIC -fvisibility=hidden
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all

# Homebrew keeps its libarchive and ICU out of the usual path.
BREW_PATHS := $(foreach prefix,/opt/homebrew /usr/local,$(foreach keg,libarchive icu4c,:$(prefix)/opt/$(keg)/lib/pkgconfig))
pkg_config = PKG_CONFIG_PATH="$$PKG_CONFIG_PATH$(subst $() :,:,$(BREW_PATHS))" pkg-config

ifeq ($(shell uname),Darwin)
OTHER_SYSTEM := $(wildcard grader/*/*_linux.c)
SYSTEM_LIBS := -liconv
else
OTHER_SYSTEM := $(wildcard grader/*/*_macos.c)
SYSTEM_LIBS := -ldl -lm
SYSTEM_PACKAGES := libseccomp
endif

PACKAGES := glib-2.0 icu-uc jansson libarchive libsodium inih libutf8proc libcmark $(SYSTEM_PACKAGES)
ifeq ($(shell $(pkg_config) --exists $(PACKAGES) cmocka 2>/dev/null && echo found),)
$(error One of $(PACKAGES) cmocka pkg-config is missing. Run 'make setup')
endif
INCLUDES := -I. -Icommon $(patsubst -I%,-isystem %,$(shell $(pkg_config) --cflags $(PACKAGES) cmocka))
REFEREE_LIBS := $(shell $(pkg_config) --libs $(PACKAGES))
CMOCKA := $(shell pkg-config --libs cmocka)

# Only what is under SDL_FOLDERS needs these, so that grading works on a machine without them.
SDL_PACKAGES := sdl2 SDL2_net cairo libwebp libwebpmux
SDL_FOLDERS := common/net/udp common/app common/app/session grader/sdl \
  $(addprefix common/ui/,cairo window diagram inspector demo replay play)
# SDL.h would include the processor's vector instructions, which take longer to parse than any file of ours.
SDL_INCLUDES = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(SDL_PACKAGES))) \
  $(patsubst %,-DSDL_DISABLE_%INTRIN_H,IMM MM XMM EMM PMM)
SDL_LIBS = $(shell pkg-config --libs $(SDL_PACKAGES)) -lm
ifneq ($(filter-out programs symbols format fairness bench-programs build/bench-%,$(MAKECMDGOALS)),)
ifeq ($(shell pkg-config --exists $(SDL_PACKAGES) && echo found),)
$(error One of $(SDL_PACKAGES) is missing. Run 'make setup', or 'make headless' for grading alone)
endif
INCLUDES += $(SDL_INCLUDES)
endif

# "yes" if the compiler can make a program with these flags.
accepts = $(shell mkdir -p build && echo 'int main(void) { return 0; }' | \
  $(CC) -Werror $(1) -x c -o build/probe.$$$$ - 2>/dev/null && echo yes; rm -rf build/probe.$$$$*)

# Lab code is built to be debugged. Its uninitialized local variables hold zeros, so that they cannot
# change a mark from one machine to the next. grader/compile/toolchain.h covers a compiler that cannot do that.
ifeq ($(origin CC),default)
CC := $(shell sh grader/scripts/compiler.sh choose)
endif
LAB_FLAGS := -std=c11 -Og -g $(SHARED) -Wall -Wextra \
  $(shell sh grader/scripts/compiler.sh dialect $(CC)) -Werror=implicit-function-declaration \
  -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=0 $(shell sh grader/scripts/compiler.sh flags $(CC)) $(shell pkg-config --cflags cmocka)
# Where the compiler and the libraries that lab code needs are installed, for confinement to allow.
PREFIXES := $(sort /usr /usr/local $(shell pkg-config --variable=prefix cmocka) \
  $(abspath $(realpath $(shell command -v $(lastword $(filter-out -%,$(CC)))))/../..))
DEFINES := -DNETLAB_PREFIXES='"$(PREFIXES)"' -DNETLAB_CC='"$(CC)"' -DNETLAB_LAB_FLAGS='"$(strip $(LAB_FLAGS))"' \
  -DNETLAB_SANITIZE='"$(SANITIZE)"' -DNETLAB_CMOCKA='"$(strip $(CMOCKA))"'
CAN_SANITIZE := $(call accepts,$(SANITIZE))

sources_in = $(sort $(wildcard $(addsuffix /*.c,$(1))))
plain = $(patsubst %.c,build/objects/%.o,$(1))
sanitized = $(patsubst %.c,build/sanitized/%.o,$(1))

# Lab code links with PEER alone, so it cannot call the referee's reading of the protocol.
CAPSTONE_STAGE := common/netcode/stages/13-capstone/stage.c
PEER := $(filter-out $(CAPSTONE_STAGE), \
  $(call sources_in,$(addprefix common/,base runtime wire game netcode netcode/peer netcode/stages/*)))
HOVERBALL := common/hoverball/rules.c common/hoverball/bot.c
# A capstone project links with this alone, so that no name in PEER can clash with a student's.
CAPSTONE := $(CAPSTONE_STAGE) $(HOVERBALL) $(call sources_in,common/runtime common/simulated_sdl)
SIM := $(HOVERBALL) $(call sources_in,$(addprefix common/,text net/simulated net/formats sim sim/measure sim/hoverball))
# What the report draws with. It needs neither SDL nor Cairo.
DRAWING := $(call sources_in,$(addprefix common/ui/,draw playback pane))
MAINS := grader/main.c grader/host/peer_main.c grader/sdl/main.c
GRADER := $(filter-out $(MAINS) $(OTHER_SYSTEM), \
  $(call sources_in,$(addprefix grader/,os sandbox course compile host referee labs/* grading shrink output export \
    class class/download class/policy gradebook cli cli/commands)))
SDL := $(filter-out $(MAINS),$(call sources_in,$(SDL_FOLDERS)))
PEER_HOST := grader/host/peer_main.c grader/host/crash.c common/sim/runner.c common/sim/peer_codec.c \
  common/sim/peer_copy.c common/sim/peer_fields.c
TESTS := $(sort $(wildcard common/*/tests/*_test.c common/*/*/tests/*_test.c grader/tests/unit/*_test.c))
# The fuzz targets, and lab code for them to run. A students' copy has only the starters.
FUZZ := $(filter-out grader/fuzz/main.c,$(call sources_in,grader/fuzz)) grader/standalone/references.c \
  $(call sources_in,$(filter-out %/13-capstone, \
    $(wildcard $(if $(wildcard solutions/00-warmup/mistakes),solutions,labs/.fresh)/[0-9]*)))

programs: build/netlab build/netlab-peer build/libpeer.a build/libpeer-capstone.a
programs: build/compile_commands.json build/validate-descriptors
ifeq ($(CAN_SANITIZE),yes)
programs: build/netlab-peer-sanitized build/libpeer-sanitized.a build/libpeer-capstone-sanitized.a
endif
sdl-programs: programs build/netlab-sdl

# Changes only when the compiler or its flags do, and then everything is built again.
build/flags: always
	@flags="$(CC) $(WARNINGS) $(CFLAGS) $(LAB_FLAGS) $(CAN_SANITIZE)"; \
	if [ "$$flags" != "$$(cat $@ 2>/dev/null)" ]; then \
	  echo "Building netlab with $(CC)." >&2; rm -f build/*-sanitized*; echo "$$flags" > $@; fi

COMPILE = $(CC) $(STANDARD) $(WARNINGS) $(INCLUDES) $(DEFINES)

# A student's debugger steps into the game and the glue. In the rest, line numbers are enough, and compile faster.
$(addprefix build/objects/,grader/%.o common/ui/%.o common/app/%.o): DEBUG_LEVEL = -g1
$(addprefix build/objects/,grader/host/%.o): DEBUG_LEVEL =

# Warnings are shown, and kept for lint, which then need not compile the file again.
build/objects/%.o: %.c build/flags
	@mkdir -p $(@D)
	$(COMPILE) $(CFLAGS) $(if $(filter -g,$(CFLAGS)),$(DEBUG_LEVEL)) $(SHARED) -MMD -MP -c -o $@ $< 2> $@.said; status=$$?; cat $@.said >&2; exit $$status

# Line numbers are all that a sanitizer's report needs, and they link in half the time.
build/sanitized/%.o: %.c build/flags
	@mkdir -p $(@D)
	$(COMPILE) -Og -g1 $(SHARED) $(SANITIZE) -MMD -MP -c -o $@ $<

# For lint, capstone projects are compiled against the real SDL.
$(addprefix build/objects/,labs/13-capstone/%.o solutions/13-capstone/%.o grader/tests/capstone/%.o) \
  $(foreach lint,lint lint-full,$(addprefix build/$(lint)/,labs/13-capstone/%.ok solutions/13-capstone/%.ok grader/tests/capstone/%.ok)): \
  INCLUDES += -Icommon/hoverball -D_DEFAULT_SOURCE

build/libpeer.a: $(call plain,$(PEER))
build/libpeer-sanitized.a: $(call sanitized,$(PEER))
build/libpeer-capstone.a: $(call plain,$(CAPSTONE))
build/libpeer-capstone-sanitized.a: $(call sanitized,$(CAPSTONE))
build/libreferee.a: $(call plain,$(GRADER) $(SIM) $(DRAWING) build/version.c)
build/libreferee-sanitized.a: $(call sanitized,$(GRADER) $(SIM) $(DRAWING) build/version.c)
build/libsdl-parts.a: $(call plain,$(SDL))
build/libsdl-parts-sanitized.a: $(call sanitized,$(SDL))
build/%.a:
	rm -f $@
	$(AR) qcs $@ $^

build/netlab: $(call plain,grader/main.c) build/libreferee.a build/libpeer.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(REFEREE_LIBS) $(SYSTEM_LIBS)

# A stage's program is linked only when lab code is, so the linker would not notice here that one is missing.
STAGE_PROGRAMS := $(patsubst %/descriptor.c,%/stage.c,$(wildcard common/netcode/stages/*/descriptor.c))
# If the validation fails, make deletes the program, and so runs it again the next time.
build/validate-descriptors: $(call plain,grader/labs/validate_descriptors.c) build/libreferee.a build/libpeer.a
	@for file in $(STAGE_PROGRAMS); do test -f $$file || { echo "$$file is missing." >&2; exit 1; }; done
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(REFEREE_LIBS) $(SYSTEM_LIBS)
	$@

build/netlab-sdl: $(call plain,grader/sdl/main.c) build/libsdl-parts.a build/libreferee.a build/libpeer.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(REFEREE_LIBS) $(SDL_LIBS) $(SYSTEM_LIBS)

build/netlab-peer: $(call plain,$(PEER_HOST)) build/libpeer.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(SYSTEM_LIBS)

build/netlab-peer-sanitized: $(call sanitized,$(PEER_HOST)) build/libpeer-sanitized.a
	$(CC) $(SANITIZE) $(LDFLAGS) -o $@ $^ $(SYSTEM_LIBS)

# The version is that of the code which decides a mark, on any system.
VERSIONED := $(sort $(wildcard $(addsuffix *.[ch],$(dir $(PEER) $(SIM) $(CAPSTONE)) common/simulated_sdl/include/ common/netcode/stages/ \
  $(addprefix grader/,os/ sandbox/ course/ compile/ host/ referee/ labs/*/ grading/))))
build/version.c: always
	@mkdir -p build
	@sh grader/scripts/version.sh $(VERSIONED) > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

# For editors. It is made every time, since a student may have added a file.
build/compile_commands.json: build/flags always
	@sh grader/scripts/compile_commands.sh $(CC) $(STANDARD) -Wall -Wextra $(INCLUDES) $(DEFINES) > $@

# A student's own files, so they are built every time, and as lab code is.
UDP_PING = build/udp-ping
udp-ping: build/libpeer.a
	ping=$$(sh grader/scripts/ping_source.sh . "$(FROM)") && \
	$(CC) $(LAB_FLAGS) $(INCLUDES) $(LDFLAGS) -o "$(UDP_PING)" \
	  "$(FROM)/00-warmup/sockets/udp_ping.c" "$$ping" $^ $(SDL_LIBS)

bench-programs: build/bench-star build/bench-pipes build/bench-packing build/bench-rewinding
build/bench-packing: $(call plain,$(wildcard solutions/09-*/*.c))
build/bench-%: build/objects/grader/bench/%.o build/libreferee.a build/libpeer.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(REFEREE_LIBS) $(SYSTEM_LIBS)

build/bench-star-ns3: grader/bench/star_ns3.cc
	$(CXX) -std=c++17 -O2 -o $@ $< $(patsubst %,-lns3-%,applications point-to-point internet network core)

# The course's own tests run under the sanitizers where there are any.
test-programs: $(patsubst %.c,build/tests/%,$(TESTS))
FUZZ_TESTS := $(addprefix build/tests/grader/tests/unit/,fuzz_test false_ticks_test transfer_server_test creature_shots_test)
ifeq ($(CAN_SANITIZE),yes)
$(FUZZ_TESTS): $(call sanitized,$(FUZZ))
build/tests/%: build/sanitized/%.o $(patsubst %,build/lib%-sanitized.a,sdl-parts referee peer)
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(CMOCKA) $(REFEREE_LIBS) $(SDL_LIBS) $(SYSTEM_LIBS)
else
$(FUZZ_TESTS): $(call plain,$(FUZZ))
build/tests/%: build/objects/%.o $(patsubst %,build/lib%.a,sdl-parts referee peer)
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(CMOCKA) $(REFEREE_LIBS) $(SDL_LIBS) $(SYSTEM_LIBS)
endif

ALL_CODE := $(sort $(shell find common grader labs solutions -name '*.[ch]' -not -path '*/.*' 2>/dev/null))

# With FULL=yes the analyser searches as far as it likes, and the rubrics' long sweeps are run too.
LINT := build/$(if $(FULL),lint-full,lint)
ANALYSER_BUDGET := $(if $(FULL),,-Xclang -analyzer-config -Xclang max-nodes=10000)
LINTED := $(patsubst %.c,$(LINT)/%.ok,$(filter-out $(OTHER_SYSTEM) grader/web/%,$(filter %.c,$(ALL_CODE))))

lint: lint-course lint-manual lint-questions $(LINTED)
	clang-format --dry-run --Werror $(ALL_CODE)
	@echo "Lint found nothing."

lint-course lint-manual lint-questions: lint-%: always
	FULL=$(FULL) sh grader/tests/$*_lint.sh

$(LINT)/%.ok: %.c build/objects/%.o .clang-tidy
	@mkdir -p $(@D)
	cmp -s /dev/null build/objects/$*.o.said || { cat build/objects/$*.o.said; echo "$< has a warning."; false; }
	clang-tidy --quiet $< -- $(STANDARD) $(INCLUDES) $(DEFINES) $(ANALYSER_BUDGET) 2> $@.log || { cat $@.log; false; }
	@touch $@

format:
	clang-format -i $(filter-out $(wildcard labs/*/*.c labs/*/sockets/*.c),$(ALL_CODE))

# Prints the global symbols of each C file that the file SOURCES names, as "type name". A file that does not
# compile has none. grader/scripts/needed.sh uses this.
symbols:
	while IFS= read -r file; do \
	  $(COMPILE) $(SDL_INCLUDES) -w -c -o "$$SOURCES.o" "./$$file" 2>/dev/null && nm -gP "$$SOURCES.o"; \
	done < "$$SOURCES" | awk '{ print $$2, $$1 }'

# A job for each lab and solution.
LABS := $(notdir $(wildcard solutions/[0-9]*))
fairness: $(addprefix fairness-solutions-,$(LABS)) $(addprefix fairness-alternative-,$(LABS))
	FULL=yes sh grader/tests/alternatives_test.sh
	@echo "No check failed."

grade_on_seeds = build/netlab grade $* --from $(1) --in-process --seeds $(SEEDS) > build/$@.txt 2>&1 \
  && echo "ok    $* from $(1), on $(SEEDS) seeds" || { cat build/$@.txt; false; }
fairness-solutions-%:
	$(call grade_on_seeds,solutions)
fairness-alternative-%:
	$(call grade_on_seeds,alternative)

-include $(shell find build/objects build/sanitized -name '*.d' 2>/dev/null)
