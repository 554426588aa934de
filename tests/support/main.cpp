#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

// It is weak, so that a program with a main of its own can use the tests' helpers.
[[gnu::weak]] int main(int argc, char** argv) {
  return doctest::Context(argc, argv).run();
}
