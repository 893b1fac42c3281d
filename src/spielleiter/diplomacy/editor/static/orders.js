// The screens that lead from a unit to one of the legal orders that the server has listed for it.
import { format, provinceOf } from "./dom.js";

export function unitScreen(ui, province) {
  const { words, units, places } = ui.setup;
  const unit = units[province];
  const legal = (verb) => ui.seatSetup.orders[province].filter((each) => each.verb === verb);
  const give = (order) => () => ui.give(province, order.order);
  const target = (order) => ({ label: places[order.target].name, place: order.target, act: give(order) });
  const whereTo = format(words.whereTo, { unit: unit.label });

  function helping(verb, question) {
    const others = [...new Set(legal(verb).map((order) => order.other))];
    const ways = (other) => () => ({
      title: format(words.otherWhereTo, { other: units[other].label }),
      chosen: [unit.place, units[other].place],
      options: legal(verb)
        .filter((order) => order.other === other)
        .map((order) => (order.target ? target(order) : { label: words.inHolding, place: units[other].place, act: give(order) })),
    });
    const options = others.map((other) => ({ label: units[other].label, place: units[other].place, act: () => ui.go(ways(other)) }));
    return () => ({ title: format(question, { unit: unit.label }), chosen: [unit.place], options });
  }

  // Most moves by convoy need no choice, and so take two taps like any other.
  const direct = new Set(legal("move").map((order) => provinceOf(order.target)));
  const overseas = legal("via").filter((order) => !direct.has(order.target));
  const byConvoy = () => ({ title: whereTo, chosen: [unit.place], options: legal("via").map(target) });
  const retreats = ui.list("retreat", province);
  const verbs = [
    { label: words.hold, act: give(legal("hold")[0]) },
    legal("support").length && { label: words.support, act: () => ui.go(helping("support", words.supportWhom)) },
    legal("convoy").length && { label: words.convoy, act: () => ui.go(helping("convoy", words.convoyWhom)) },
    overseas.length < legal("via").length && { label: words.via, act: () => ui.go(byConvoy) },
    retreats && { label: words.retreat, act: () => ui.openList(retreats) },
  ];
  return () => ({
    title: whereTo,
    example: ui.seatView.orders[province],
    chosen: [unit.place],
    verbs: verbs.filter(Boolean),
    options: [...legal("move"), ...overseas].map(target),
    elsewhere: (tapped) => (tapped === province ? ui.home() : ui.select(tapped)),
  });
}
