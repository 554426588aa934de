// A simulator for the cluster's test: nats_peer URL LANE FILE. It drives half of its lane, and the rest once
// the file exists. Then it prints its digest whenever that changes, until it is killed.
#include <filesystem>
#include <iostream>
#include <thread>

#include "tests/adapters/nats/node.hpp"

int main(int count, char** words) try {
  using namespace dtc::test;
  if (count != 4) return 2;
  dtc::nats::LinkSettings options = options_for(words[1]);
  options.replicas = 3;
  Node node(options);
  const double lane = std::stod(words[2]);
  const auto pause = [] { std::this_thread::sleep_for(std::chrono::milliseconds(2)); };

  node.drive(0, 15, lane, pause);
  std::cout << "halfway" << std::endl;
  for (; !std::filesystem::exists(words[3]); pause()) node.frame();
  node.drive(16, 30, lane, pause);
  node.sync();
  std::cout << "stored" << std::endl;

  for (std::string last;; pause()) {
    for (int i = 0; i < 2; ++i) node.frame();
    const std::string digest = node.digest();
    if (digest != last) std::cout << digest << std::endl;
    last = digest;
  }
} catch (const std::exception& exception) {
  std::cerr << exception.what() << '\n';
  return 1;
}
