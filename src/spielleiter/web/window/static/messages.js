// What only the window says.

import { catalogue } from "viewer/language.js";

export const tell = catalogue({
  human: ["You (a person)", "Du (Mensch)"],
  person: ["human", "Mensch"],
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
  wholeNumber: [
    "Not changed. Type a whole number from {low} to {high}, in digits only.",
    "Nicht geändert. Gib eine ganze Zahl von {low} bis {high} ein, nur in Ziffern.",
  ],
  anyNumber: [
    "Not changed. Type a number from {low} to {high}.",
    "Nicht geändert. Gib eine Zahl von {low} bis {high} ein.",
  ],
  endGame: ["End your game?", "Deine Partie beenden?"],
  endGameHint: [
    "This starts another game. Yours is saved after round {round}, and you can play it on under Games.",
    "Damit beginnt eine andere Partie. Deine wird nach Runde {round} gespeichert; unter „Partien“ kannst du sie weiterspielen.",
  ],
  keepGame: ["Keep my game", "Partie behalten"],
  saveAndStart: ["Save it and go ahead", "Speichern und fortfahren"],
  stale: [
    "Nothing was done, because this tab was out of date. It now shows the running game.",
    "Nichts wurde ausgeführt, denn dieser Tab war veraltet. Er zeigt jetzt die laufende Partie.",
  ],
  otherGame: [
    "Another game has been started meanwhile. This tab now shows it.",
    "Inzwischen wurde eine andere Partie gestartet. Dieser Tab zeigt sie jetzt.",
  ],
  longWait: [
    "A bot has not answered yet. You can still save, restart or change the game.",
    "Ein Bot hat noch nicht geantwortet. Du kannst trotzdem speichern, neu starten oder die Partie ändern.",
  ],
  serverError: [
    "Spielleiter could not do this (error {status}). Its terminal may say why.",
    "Spielleiter konnte das nicht ausführen (Fehler {status}). Der Grund steht vielleicht im Terminal.",
  ],
  starting: ["Starting the bots …", "Die Bots starten …"],
  saved: ["Saved as {name}", "Gespeichert als {name}"],
  nothingToSave: ["No new round has been played yet.", "Noch ist keine neue Runde gespielt."],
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
  playOn: ["Play on", "Weiterspielen"],
  playsOn: [
    "A new game goes on from {name}. That file stays as it is.",
    "Eine neue Partie setzt {name} fort. Diese Datei bleibt, wie sie ist.",
  ],
  playOnHint: [
    "Start a new game from where this one stops. The saved game stays as it is.",
    "Eine neue Partie beginnen, wo diese aufhört. Die gespeicherte bleibt, wie sie ist.",
  ],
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
  thinking: ["The bots are thinking …", "Die Bots überlegen …"],
  typedAhead: ["When the bots have answered: {ahead}", "Sobald die Bots geantwortet haben: {ahead}"],
  forgetAhead: ["Take back what was typed while the bots think", "Eingaben zurücknehmen, solange die Bots überlegen"],
  shipGone: [
    "What you typed ahead was dropped, because its ship is gone or none is selected.",
    "Deine vorab getippten Befehle sind verworfen, denn ihr Schiff ist fort, oder keines ist gewählt.",
  ],
  eliminated: [
    "You are out since round {round}: no ship, and no money for one.",
    "Du bist in Runde {round} ausgeschieden: kein Schiff und kein Geld dafür.",
  ],
  broke: [
    "Since round {round} you have nothing to order: no ship, and no money for one.",
    "Seit Runde {round} hast du nichts zu befehlen: kein Schiff und kein Geld dafür.",
  ],
  botsPlayOn: ["The game goes on without waiting for you.", "Die Partie geht weiter, ohne auf dich zu warten."],
  takeBack: ["Take back round {round}", "Runde {round} zurücknehmen"],
  ifRivalsWait: ["If the bots wait:", "Wenn die Bots warten:"],
  expels: ["These orders would expel you: {detail}", "Mit diesen Befehlen wirst du ausgeschlossen: {detail}"],
  steerKeys: ["Steer the selected ship", "Das gewählte Schiff steuern"],
  waitKey: ["Wait and mine", "Warten und abbauen"],
  relayKey: ["Become a relay", "Zum Relais werden"],
  click: ["Click", "Klick"],
  courseClick: ["Set a course for the selected ship", "Dem gewählten Schiff einen Kurs geben"],
  courseToShip: ["The same, onto a cell with a ship of yours", "Dasselbe, auf ein Feld mit eigenem Schiff"],
});
