# One source earns one mark with every supported compiler, and any other compiler says that it is not one.
. grader/tests/class/fixtures.sh

cp -Rp "$course/grader" "$course/Makefile" .
unset CC MAKEFLAGS

# Behaves as gcc 11 does.
mkdir "$scratch/bin"
old_cc=$scratch/bin/old-cc
cat >"$old_cc" <<END
#!/bin/sh
case "\$*" in *-ftrivial-auto-var-init=*) echo 'unrecognized command-line option' >&2 && exit 1 ;; esac
exec $(command -v cc) "\$@"
END
chmod -R a+rx "$scratch/bin"

# rebuild_with COMPILER: only the files that hold the compiler's name and flags are compiled again.
rebuild_with() {
    cp -Rp "$course/build/objects" "$course/build/flags" build
    find build/objects -name '*.o' -exec touch {} +
    rm -f build/objects/grader/compile/compiler.o build/objects/grader/compile/toolchain.o \
        build/objects/grader/sandbox/landlock_linux.o
    exits 0 make -s -f grader/build.mk -o always CC="$1" programs CAN_SANITIZE=
}

# An earlier call leaves ones on the stack, where the array will be.
read_uninitialized() {
    insert 00-warmup/ping.c ping_send 'dirty(); if (leftover() != 0) { return; }' '
        __attribute__((noinline)) static void dirty(void) { volatile int a[64]; for (int i = 0; i < 64; i++) { a[i] = 1; } (void)a; }
        __attribute__((noinline)) static int leftover(void) { volatile int a[64]; int unset; return a[32] + unset; }'
}

# use_compiler COMPILER: each one's netlab is built once.
use_compiler() {
    if [ ! -f "$scratch/netlab-${1##*/}" ]; then
        rebuild_with "$1"
        cp build/netlab "$scratch/netlab-${1##*/}"
    fi
    rm build/netlab
    cp "$scratch/netlab-${1##*/}" build/netlab
}

# To try others: COMPILERS="gcc-16 clang-23" sh grader/tests/toolchain_test.sh
compilers=${COMPILERS:-gcc clang}

# with_table NAME: makes mine/, whose ping_send runs that table's code.
with_table() {
    insert 00-warmup/ping.c ping_send 'run_table((int)(now_us % 2) + 2);' '#include "table.h"'
    cp "$course/grader/tests/tables/$1.txt" mine/00-warmup/table.h
}

# The report names just what the table's "refused:" comments do, each at its line.
names_the_refused_rows() {
    with_table refused_c
    netlab 1 grade 0 --from mine --check 0.1 --json
    jq -r '.labs[0].checks[0].message' "$out" |
        sed -n "s|^mine/00-warmup/table.h:\([0-9]*\) [^']*'\([^']*\)'.*|\1 \2|p" | sort -n >"$scratch/named"
    grep -n '// refused: ' mine/00-warmup/table.h | sed 's|:.*// refused: | |' | diff - "$scratch/named" ||
        fail "$(jq -r '.labs[0].checks[0].message' "$out")"
    says "Multiply, as in x * x"
    says "It is also at table.h:"
}

allows_ordinary_c() {
    with_table allowed_c
    netlab 0 grade 0 --from mine --check 0.1 --json
    json_has '.score == 20 and .provisional == false'
}

test_an_uninitialized_local_is_zero_and_gets_a_warning() {
    read_uninitialized
    for compiler in $compilers; do
        use_compiler "$compiler"
        netlab 0 grade 0 --from mine --check 0.1 --json
        json_has '.provisional == false and (.labs[0].warnings | test("unset.*uninitialized"))'
    done
}

test_ordinary_c_gets_one_verdict_with_every_compiler() {
    for compiler in $compilers; do
        use_compiler "$compiler"
        allows_ordinary_c
        names_the_refused_rows
        insert 00-warmup/ping.c ping_send 'const int size = 3; int array[size] = {0}; (void)array;
            BitReader reader = {0}; (void)int_max(bits_read(&reader, 1), bits_read(&reader, 1));'
        netlab 1 grade 0 --from mine --check 0.1
        says "warning: gcc and clang evaluate arguments in opposite orders"
        says "ping.c does not compile"
    done
}

# The objects that nm reads are made for macOS. All else is built for this machine, so that it runs.
test_mach_o_objects_get_the_same_verdicts() {
    [ "$(uname)" = Linux ] || return $SKIPPED
    cat >"$scratch/bin/mach-o-cc" <<END
#!/bin/sh
case "\$*" in *cpp-output*) exec $(command -v clang) --target=arm64-apple-macos11 "\$@" ;; esac
exec $(command -v clang) "\$@"
END
    mkdir "$scratch/llvm"
    ln -s "$(command -v llvm-nm)" "$scratch/llvm/nm"
    chmod a+rx "$scratch" "$scratch/llvm" "$scratch/bin/mach-o-cc"
    use_compiler "$scratch/bin/mach-o-cc"
    export PATH="$scratch/llvm:$PATH" NETLAB_WITHOUT=landlock
    rm -rf build/cache
    allows_ordinary_c
    names_the_refused_rows
    for object in build/cache/*.listable; do
        [ "$(od -An -tx1 -N4 "$object" | tr -d ' ')" = cffaedfe ] || fail "$object is not Mach-O"
    done
}

test_a_compiler_without_the_flag_gives_a_provisional_score() {
    rebuild_with "$old_cc"
    netlab 0 grade 0 --from solutions --check 0.1 --json
    json_has '.provisional == true and (.labs[0].warnings | test("lacks -ftrivial-auto-var-init=zero"))'
    netlab 0 grade 0 --from solutions --check 0.1
    says "This is provisional: the compiler"
    never_says "sanitizers"
    put $ping class/ann/ping.c
    refuses "lacks -ftrivial-auto-var-init=zero" batch class --lab 0 --out marks --allow-unconfined
}

test_setup_installs_a_compiler_with_the_flag_and_the_package_uses_it_or_refuses() {
    [ "$(id -u)" = 0 ] || return $SKIPPED
    netlab 0 export gradescope --lab 0 --out package.zip
    mkdir autograder; unzip -q package.zip -d autograder/source
    mocks=$scratch/mocks
    mkdir "$mocks"
    for name in cc gcc-12 gcc-13 gcc-14 clang; do
        cp "$old_cc" "$mocks/$name"
    done
    printf '#!/bin/sh\necho "make $*"\n' >"$mocks/make"
    printf '#!/bin/sh\n' >"$mocks/apt-get"
    chmod +x "$mocks"/*
    exits 1 env PATH="$mocks:$PATH" autograder/source/setup.sh
    says "lacks -ftrivial-auto-var-init=zero"
    never_says "make headless"

    echo "case \"\$*\" in install*gcc-12) echo '#!/bin/sh' >'$mocks/gcc-12' ;; esac" >>"$mocks/apt-get"
    exits 0 env PATH="$mocks:$PATH" autograder/source/setup.sh
    says "make headless CC=gcc-12"
}

test_unused_cache_entries_are_removed_when_a_cleanup_is_due() {
    netlab 0 grade 0.1 --from solutions
    touch build/cache/recent.o
    touch -t 202001010000 build/cache/unused.o
    netlab 0 grade 0.1 --from solutions
    [ -e build/cache/unused.o ]
    touch -t 202001010000 build/cache/.cleaned
    netlab 0 grade 0.1 --from solutions
    [ ! -e build/cache/unused.o ]
    [ -e build/cache/recent.o ]
}

run_tests
