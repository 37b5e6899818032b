# The jobs that people ask for. grader/build.mk knows how things are built.

# One goal at a time, so that `make setup test` installs before it builds. Each goal uses every core.
.NOTPARALLEL:
.PHONY: all headless setup tour grade update play demo udp-ping pictures test lint lint-full format starters mistakes fairness bench-batch clean help

JOBS := $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
BUILD = $(MAKE) --no-print-directory -s -f grader/build.mk $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(JOBS))
SEEDS = 1000

all: ## build everything
	@+$(BUILD) sdl-programs

headless: ## build all that needs no SDL, which is all of grading
	@+$(BUILD) programs

setup: ## install what is missing, with the system's package manager
	@sh grader/scripts/setup.sh build

tour: headless ## grade the reference, and compare the stages on one bad network
	@build/netlab tour

grade: headless ## grade your code: make grade LAB=1
	@build/netlab grade $(LAB)

update: ## take a new version of the course, and leave your files alone; FROM=folder if not by git
	@sh grader/scripts/update.sh $(if $(FROM),"$(FROM)")

play: all ## play against bots
	@build/netlab play

demo: all ## open the lecture demos
	@build/netlab demo

udp-ping: headless ## build lab 0's exercise on real sockets, as build/udp-ping
	@+$(BUILD) udp-ping FROM="$(or $(FROM),labs)"

pictures: all ## make the pictures in docs/ again
	@sh grader/scripts/pictures.sh

test: all ## test the course itself; your work in labs/ makes no difference
	@sh grader/scripts/setup.sh test
	@+$(BUILD) test-programs
	@sh grader/tests/run.sh

lint: all ## formatting, static analysis, strict warnings, and that handouts match the checks
	@sh grader/scripts/setup.sh lint
	@+$(BUILD) lint

lint-full: all ## the same, with a deeper analysis, and the figures in the staff notes too
	@sh grader/scripts/setup.sh lint
	@+$(BUILD) lint FULL=yes

format: ## lay out the C files as lint wants them
	@+$(BUILD) format

starters: ## generate labs/ from solutions/, leaving any file that has been edited
	@sh grader/scripts/starters.sh

mistakes: headless ## grade every wrong solution on all of its lab's checks
	@build/netlab mistakes --full

fairness: headless ## show that correct solutions pass on many seeds: make fairness SEEDS=1000
	@+$(BUILD) -k fairness SEEDS=$(SEEDS)

bench-batch: headless ## time the grading of a made-up class: make bench-batch LAB=7 STUDENTS=200
	@sh grader/scripts/bench_batch.sh $(or $(LAB),7) $(or $(STUDENTS),200)

clean: ## remove build/
	rm -rf build

help: ## list these
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile
