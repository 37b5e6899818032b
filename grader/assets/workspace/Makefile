# The targets that the handouts name. The course is installed, so there is little to build.

.PHONY: all headless setup udp-ping

# grader is a link, so this is the top of the installed course.
COURSE = grader/..

all headless:
	@echo "netlab is installed, and compiles your labs itself. Try: build/netlab status"

setup:
	@sh grader/scripts/setup.sh build

udp-ping:
	ping=$$(sh grader/scripts/ping_source.sh $(COURSE) labs) && \
	$(CC) -std=c11 -Og -g -Wall -Wextra -Icommon -o build/udp-ping \
	  labs/00-warmup/sockets/udp_ping.c "$$ping" $(COURSE)/build/libpeer.a -lm \
	  $$(pkg-config --cflags --libs sdl2 SDL2_net)
