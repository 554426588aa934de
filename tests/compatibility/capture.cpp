#include "tests/compatibility/capture.hpp"

#include <fstream>
#include <stdexcept>

namespace dtc::test {

void write_capture(const std::filesystem::path& path, const Capture& capture) {
  std::ofstream out(path, std::ios::binary);
  for (const auto& [source, bytes] : capture) {
    out.put(static_cast<char>(source));
    for (const unsigned shift : {0U, 8U, 16U}) out.put(static_cast<char>(bytes.size() >> shift));
    out.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  }
  if (!out.flush()) throw std::runtime_error("cannot write " + path.string());
}

Capture read_capture(const std::filesystem::path& path) {
  std::ifstream in(path, std::ios::binary);
  Capture capture;
  while (in.peek() != std::ifstream::traits_type::eof()) {
    Packet& packet = capture.emplace_back(Packet{static_cast<std::uint8_t>(in.get())});
    std::size_t size = 0;
    for (const unsigned shift : {0U, 8U, 16U})
      size |= std::size_t{static_cast<std::uint8_t>(in.get())} << shift;
    packet.bytes.resize(size);
    if (!in.read(reinterpret_cast<char*>(packet.bytes.data()), static_cast<std::streamsize>(size)))
      throw std::runtime_error(path.string() + " is cut short");
  }
  if (capture.empty()) throw std::runtime_error(path.string() + " is missing or empty");
  return capture;
}

Send into(Capture& capture, std::uint8_t source) {
  return Send([&capture, source](std::span<const std::byte> bytes, const Address& /*address*/) {
    capture.push_back({source, {bytes.begin(), bytes.end()}});
  });
}

}  // namespace dtc::test
