// bench-star-ns3 RATE SECONDS: star.c's network in ns-3, which also models UDP, IP, routing and
// devices.
#include <ns3/applications-module.h>
#include <ns3/core-module.h>
#include <ns3/internet-module.h>
#include <ns3/point-to-point-module.h>

#include <cstdio>
#include <ctime>

using namespace ns3;

namespace {

constexpr uint32_t CLIENTS = 4;
constexpr uint32_t PAYLOAD_BYTES = 100;
constexpr uint16_t PORT = 27960;

void count_arrival(uint64_t *arrived, Ptr<const Packet>) {
    ++*arrived;
}

void build_star(int64_t rate, uint64_t *arrived) {
    NodeContainer server(1);
    NodeContainer clients(CLIENTS);
    InternetStackHelper().Install(NodeContainer(server, clients));
    PointToPointHelper link;
    link.SetDeviceAttribute("DataRate", StringValue("10Mbps"));
    link.SetChannelAttribute("Delay", StringValue("20ms"));
    Ipv4AddressHelper addresses("10.0.0.0", "255.255.255.0");

    ApplicationContainer programs = UdpEchoServerHelper(PORT).Install(server);
    for (uint32_t i = 0; i < CLIENTS; i++) {
        const auto ends = addresses.Assign(link.Install(server.Get(0), clients.Get(i)));
        addresses.NewNetwork();
        UdpEchoClientHelper client(ends.GetAddress(0), PORT);
        client.SetAttribute("MaxPackets", UintegerValue(UINT32_MAX));
        client.SetAttribute("Interval", TimeValue(MicroSeconds(1000000 / rate)));
        client.SetAttribute("PacketSize", UintegerValue(PAYLOAD_BYTES));
        programs.Add(client.Install(clients.Get(i)));
    }
    for (uint32_t i = 0; i < programs.GetN(); i++) {
        programs.Get(i)->TraceConnectWithoutContext("Rx",
                                                    MakeBoundCallback(count_arrival, arrived));
    }
}

} // namespace

int main(int argc, char **argv) {
    const int64_t rate = argc == 3 ? std::atoll(argv[1]) : 0;
    if (rate <= 0) {
        std::fprintf(stderr, "Usage: bench-star-ns3 RATE SECONDS\n");
        return EXIT_FAILURE;
    }
    uint64_t arrived = 0;
    build_star(rate, &arrived);
    Simulator::Stop(Seconds(std::atof(argv[2])));
    const std::clock_t start = std::clock();
    Simulator::Run();
    std::printf("%llu %f\n", static_cast<unsigned long long>(arrived),
                static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    Simulator::Destroy();
}
