// What only the window says.

import { catalogue } from "viewer/language.js";

export const tell = catalogue({
  human: ["You (a person)", "Du (Mensch)"],
  seat: ["Seat {seat}", "Platz {seat}"],
  size: ["Map size", "Kartengröße"],
  fleets: ["Fleets", "Flotten"],
  newMap: ["New map", "Neue Karte"],
  again: ["Restart", "Neustart"],
  againHint: [
    "The same map again, with the bots started afresh",
    "Dieselbe Karte noch einmal, mit neu gestarteten Bots",
  ],
  changeHint: [
    "Each change saves the game so far and starts a new one, paused.",
    "Jede Änderung speichert die bisherige Partie und startet eine neue, pausierte Partie.",
  ],
  reset: ["Back to the profile's values", "Zurück zu den Vorgaben des Profils"],
  automatic: ["auto", "auto"],
  starting: ["Starting the bots …", "Die Bots starten …"],
  saved: ["Saved as {name}", "Gespeichert als {name}"],
  nothingToSave: ["No round has been played yet.", "Noch ist keine Runde gespielt."],
  offline: [
    "Spielleiter no longer answers. Start it again with: spielleiter gui",
    "Spielleiter antwortet nicht mehr. Starte es neu mit: spielleiter gui",
  ],

  games: ["Games", "Partien"],
  save: ["Save this game now", "Diese Partie jetzt speichern"],
  noGames: [
    "No saved game yet. A game is saved when it ends, when you change a rule, and on Ctrl-C.",
    "Noch keine gespeicherte Partie. Gespeichert wird am Ende, bei jeder Regeländerung und bei Strg-C.",
  ],
  rounds: ["{count} rounds", "{count} Runden"],
  oneRound: ["1 round", "1 Runde"],
  unfinished: ["unfinished", "unbeendet"],
  download: ["Download as a page that works offline", "Als Seite herunterladen, die offline läuft"],
  older: ["Older games", "Ältere Partien"],

  controls: ["At the helm", "Am Steuer"],
  yourTurn: ["Your orders for round {round}", "Deine Befehle für Runde {round}"],
  chooseShip: [
    "Click one of your ships, then where it should sail.",
    "Klicke auf eines deiner Schiffe, dann auf sein Ziel.",
  ],
  noShip: ["You have no ship. Build one.", "Du hast kein Schiff. Baue eines."],
  order: ["Ship {id}: {order}", "Schiff {id}: {order}"],
  course: ["{order}, bound for {x}, {y}", "{order}, Kurs auf {x}, {y}"],
  waitsForYou: [
    "It is your turn. Give your orders, then end the round (Enter).",
    "Du bist am Zug. Gib deine Befehle und beende dann die Runde (Eingabetaste).",
  ],
  lookingBack: ["You are looking back.", "Du blickst zurück."],
  toPresent: ["Back to the game", "Zurück zur Partie"],
  build: ["Build a ship", "Schiff bauen"],
  nextShip: ["Next ship", "Nächstes Schiff"],
  endRound: ["End round", "Runde beenden"],
  ifRivalsWait: ["If the bots wait:", "Wenn die Bots warten:"],
  expels: ["These orders would expel you ({detail})", "Mit diesen Befehlen wirst du ausgeschlossen ({detail})"],
  steerKeys: ["Steer the selected ship", "Das gewählte Schiff steuern"],
  waitKey: ["Wait and mine", "Warten und abbauen"],
  relayKey: ["Become a relay", "Zum Relais werden"],
  click: ["Click", "Klick"],
  courseClick: ["Set a course for the selected ship", "Dem gewählten Schiff einen Kurs geben"],
  courseToShip: ["The same, onto a cell with a ship of yours", "Dasselbe, auf ein Feld mit eigenem Schiff"],
});
