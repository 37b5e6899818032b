# One source earns one mark with every supported compiler, and any other compiler says that it is not one.
. grader/tests/class.sh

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
    rm build/objects/grader/compile/compiler.o build/objects/grader/compile/toolchain.o
    exits 0 make -s -f grader/build.mk -o always CC="$1" programs CAN_SANITIZE=
}

# An earlier call leaves ones on the stack, where the array will be.
read_uninitialized() {
    insert 00-warmup/ping.c ping_send 'dirty(); if (leftover() != 0) { return; }' '
        __attribute__((noinline)) static void dirty(void) { volatile int a[64]; for (int i = 0; i < 64; i++) { a[i] = 1; } (void)a; }
        __attribute__((noinline)) static int leftover(void) { volatile int a[64]; int unset; return a[32] + unset; }'
}

test_an_uninitialized_local_is_zero_and_gets_a_warning() {
    read_uninitialized
    for compiler in gcc clang; do
        sh grader/scripts/compiler.sh flags $compiler >/dev/null || continue
        rebuild_with $compiler
        netlab 0 grade 0 --from mine --check 0.1 --json
        json_has '.provisional == false and (.labs[0].warnings | test("unset.*uninitialized"))'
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

run_tests
