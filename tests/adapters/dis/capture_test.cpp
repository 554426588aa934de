#include <sstream>

#include "tests/adapters/dis/recordings.hpp"

namespace dtc::test {
namespace {

Result<dis::Capture> capture_of(const std::string& bytes, std::uint16_t port = 0) {
  return dis::Capture::open(std::make_unique<std::istringstream>(bytes), "exercise.pcap", port);
}

std::string payloads(const dis::Capture& capture) {
  std::string all;
  for (const dis::Datagram& datagram : all_in(capture)) all += text_of(datagram.bytes) + ";";
  return all;
}

std::string in_ipv6(const std::string& content, int protocol = 17) {
  return big(0x60000000, 4) + big(content.size(), 2) + big(protocol, 1) + big(64, 1) + std::string(32, '\1') +
         content;
}

TEST_CASE("the forms that tshark converts a capture to give the same datagrams and times") {
  const TemporaryFolder folder;
  folder.write("pcap", pcap_of({"one", "second", "three"}, 0.25));
  const std::vector<std::pair<std::string, std::string>> conversions{{"pcap", "nsecpcap"},
                                                                     {"nsecpcap", "pcapng"}};
  for (const auto& [from, to] : conversions) {
    CAPTURE(to);
    tshark(folder / from, {"-F", to, "-w", folder / to});
    CHECK(payloads(must(dis::Capture::open(folder / to))) == "one;second;three;");
    CHECK(all_in(must(dis::Capture::open(folder / to))).at(2).time == near(0.5, 1e-9));
  }
  const std::string blocks = read_file(folder / "pcapng");
  CHECK(payloads(must(capture_of(blocks + blocks))) == "one;second;three;one;second;three;");
  std::string damaged = blocks;
  damaged.back() ^= 1;
  dis::Capture capture = must(capture_of(damaged));
  CHECK((capture.next() && capture.next()));
  check_error(capture.next(), ErrorCode::bad_file, "exercise.pcap: the capture is damaged");
  CHECK(capture.ended());
}

TEST_CASE("datagrams are found under each link's header, in IPv4 and IPv6") {
  const std::string four = in_ipv4(in_udp("dis"));
  const std::string macs(12, '\2');
  const std::vector<std::pair<int, std::string>> frames{
      {1, macs + big(0x0800, 2) + four + std::string(15, '\0')},
      {1, macs + big(0x8100'0005'86DD, 6) + in_ipv6(in_udp("dis"))},
      {0, big(0x02000000, 4) + four},
      {113, std::string(14, '\0') + big(0x0800, 2) + four},
      {276, big(0x0800, 2) + std::string(18, '\0') + four}};
  for (const auto& [link, frame] : frames)
    CHECK(payloads(must(capture_of(pcap_of_frames({frame}, link)))) == "dis;");
}

TEST_CASE("fragments are joined in any order, and what is left is counted") {
  const std::string whole = in_udp("0123456789abcdefXYZ");
  const auto piece6 = [&](int place, std::size_t size) {
    return in_ipv6(big(0x1100, 2) + big(place, 2) + big(9, 4) + whole.substr(place / 8 * 8, size), 44);
  };
  const dis::Capture capture =
      must(capture_of(pcap_of_frames({in_ipv4(whole.substr(16), 2), in_ipv4(whole.substr(0, 8), 0x2000),
                                      in_ipv4(whole.substr(8, 8), 0x2001), piece6(1, 16), piece6(16, 99),
                                      in_ipv4("tcp", 0, 6), in_ipv4(in_udp("dns", 53)),
                                      in_ipv4(whole).substr(0, 30), in_ipv4(whole.substr(0, 8), 0x2000)},
                                     101),
                      3000));
  CHECK(payloads(capture) == "0123456789abcdefXYZ;0123456789abcdefXYZ;");
  CHECK(capture.counts().other_traffic == 2);
  CHECK(capture.counts().incomplete == 2);
  CHECK_FALSE(capture.counts().truncated);
}

TEST_CASE("a capture that was cut off gives what it has, and other files are refused") {
  const std::string file = pcap_of({"one", "two"});
  const dis::Capture cut = must(capture_of(file.substr(0, file.size() - 1)));
  CHECK(payloads(cut) == "one;");
  CHECK(cut.counts().truncated);
  check_error(capture_of(""), ErrorCode::bad_file, "empty");
  check_error(capture_of(file.substr(0, 20)), ErrorCode::bad_file, "within its header");
  check_error(capture_of("duration = 5"), ErrorCode::bad_file, "no pcap or pcapng");
  check_error(capture_of("\x1f\x8b\x08\x08"), ErrorCode::bad_file, "gunzip");
  check_error(dis::Capture::open("absent.pcap"), ErrorCode::bad_file, "absent.pcap: there is no such file");
  check_error(must(capture_of(pcap_of_frames({"radio"}, 105))).next(), ErrorCode::bad_file,
              "link type is 105");
}

TEST_CASE("a replay gives each datagram once its time has come") {
  dis::Capture capture = must(capture_of(pcap_of({"a", "b", "c", "d"})));
  const auto heard_by = [&](double time) {
    capture.advance_to(time);
    std::string heard;
    std::vector<std::byte> datagram;
    while (capture.receive()(datagram) && !datagram.empty()) heard += text_of(datagram);
    return heard;
  };
  CHECK(heard_by(0) == "a");
  CHECK(heard_by(0.9) == "");
  CHECK(heard_by(2.5) == "bc");
  CHECK_FALSE(capture.ended());
  CHECK(heard_by(9) == "d");
  CHECK(capture.ended());
}

}  // namespace
}  // namespace dtc::test
