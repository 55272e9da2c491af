### German, model-translated from en.ftl. It has not been reviewed by a native speaker.
###
### To reword a message, write it under the same id in your site's templates/words/de.ftl.

## Dates

date = { $day }. { $month ->
    [1] Januar
    [2] Februar
    [3] März
    [4] April
    [5] Mai
    [6] Juni
    [7] Juli
    [8] August
    [9] September
    [10] Oktober
    [11] November
   *[12] Dezember
} { $year }
date-month = { $month ->
    [1] Januar
    [2] Februar
    [3] März
    [4] April
    [5] Mai
    [6] Juni
    [7] Juli
    [8] August
    [9] September
    [10] Oktober
    [11] November
   *[12] Dezember
} { $year }

## Lists

list-separator = { $has_commas ->
    [yes] {"; "}
   *[no] {", "}
}
list-and = { $has_commas ->
    [yes] { $others } sowie { $last }
   *[no] { $others } und { $last }
}
list-or = { $has_commas ->
    [yes] { $others } oder { $last }
   *[no] { $others } oder { $last }
}

## The built-in statuses, categories and columns

status-supported = unterstützt
    .meaning = Vollständig unterstützt.
status-preview = Vorschau
    .meaning = Zum Ausprobieren verfügbar, noch vor der vollständigen Unterstützung.
status-deprecated = abgekündigt
    .meaning = Noch unterstützt, soll aber entfallen.
status-partial = teilweise
    .meaning = Unterstützt in den Grenzen, die die Anmerkung nennt.
status-unsupported = nicht unterstützt
    .meaning = Nicht unterstützt.

category-highlights = Highlights
category-upgrade = Vor dem Upgrade
category-breaking = Inkompatible Änderungen
category-added = Hinzugefügt
category-changed = Geändert
category-deprecated = Abgekündigt
category-removed = Entfernt
category-optimized = Optimiert
category-fixed = Behobene Probleme
category-security = Sicherheit
category-known-issues = Bekannte Probleme
category-upcoming = Bevorstehende Änderungen

dataset-components = Komponenten
column-component = Komponente
column-version = Version
column-release = Release
column-status = Status
tab-other = Sonstige

## Facts and keys within a sentence

fact-with-status = { $fact } ({ $status })
fact-for-system = { $fact } (für { $system })
key-with-setting = { $key } mit { $setting }
no-value = keine
naming-all-others = alle anderen
naming-values = { $heading } { $values }
naming-with = { $keys } mit { $values }
count-of-keys = { $title } ({ $shares })
count-of-facts = { $count ->
    [one] { $count } Konfiguration
   *[other] { $count } Konfigurationen
}
count-in-row = { $count } der { $whole }, für die diese Zeile steht
share = { $size ->
    [single] 1
    [all] alle { $whole }
   *[some] { $part } von { $whole }
}
share-of-group = { $size ->
    [single] 1 { $group }
    [all] alle { $whole } { $group }
   *[some] { $part } von { $whole } { $group }
}
share-of-others = { $part } weitere

## What changed between two releases

support-added = { $holds ->
    [on] { $product } { $version } unterstützt für { $subjects } jetzt auch { $things }.
   *[everywhere] { $product } { $version } unterstützt jetzt auch { $things }.
}
support-dropped = { $holds ->
    [on] { $product } { $version } unterstützt { $things } für { $subjects } nicht mehr.
   *[everywhere] { $product } { $version } unterstützt { $things } nicht mehr.
}
components-added = { $product } { $version } enthält jetzt auch { $things }.
components-dropped = { $product } { $version } enthält { $things } nicht mehr.
component-moved = { $name } wurde verschoben und ist in { $product } { $version } unter „{ $title }“ aufgeführt.
version-replaced = { $holds ->
    [on] { $new } ersetzt { $old } für { $subjects }.
   *[everywhere] { $new } ersetzt { $old }.
}
minimum-raised = { $holds ->
    [on] { $is_named ->
       *[yes] Die Mindestversion von { $name } steigt für { $subjects } von { $old } auf { $new }.
        [no] Die Mindestversion steigt für { $subjects } von { $old } auf { $new }.
    }
   *[everywhere] { $is_named ->
       *[yes] Die Mindestversion von { $name } steigt von { $old } auf { $new }.
        [no] Die Mindestversion steigt von { $old } auf { $new }.
    }
}
minimum-lowered = { $holds ->
    [on] { $is_named ->
       *[yes] Die Mindestversion von { $name } sinkt für { $subjects } von { $old } auf { $new }.
        [no] Die Mindestversion sinkt für { $subjects } von { $old } auf { $new }.
    }
   *[everywhere] { $is_named ->
       *[yes] Die Mindestversion von { $name } sinkt von { $old } auf { $new }.
        [no] Die Mindestversion sinkt von { $old } auf { $new }.
    }
}
minimum-narrowed = { $holds ->
    [on] Die Unterstützung von { $old } wird für { $subjects } auf { $versions } beschränkt.
   *[everywhere] Die Unterstützung von { $old } wird auf { $versions } beschränkt.
}
minimum-exception = { $holds ->
    [on] { $fact } ist eine Ausnahme und wird für { $subjects } nicht unterstützt.
   *[everywhere] { $fact } ist eine Ausnahme und wird nicht unterstützt.
}
key-renamed = { $old } heißt jetzt { $new }.
key-respelled = { $old } wird jetzt { $new } geschrieben.
value-changed = { $holds ->
    [for] { $heading } ändert sich für { $facts } von { $old } zu { $new }.
    [on] { $heading } ändert sich für { $subjects } von { $old } zu { $new }.
    [for-on] Für { $subjects } gilt: { $heading } ändert sich für { $facts } von { $old } zu { $new }.
   *[everywhere] { $heading } ändert sich von { $old } zu { $new }.
}
value-gained = { $holds ->
    [for] { $heading } umfasst für { $facts } jetzt auch { $new }.
    [on] { $heading } umfasst für { $subjects } jetzt auch { $new }.
    [for-on] Für { $subjects } gilt: { $heading } umfasst für { $facts } jetzt auch { $new }.
   *[everywhere] { $heading } umfasst jetzt auch { $new }.
}
value-lost = { $holds ->
    [for] { $heading } umfasst für { $facts } nicht mehr { $old }.
    [on] { $heading } umfasst für { $subjects } nicht mehr { $old }.
    [for-on] Für { $subjects } gilt: { $heading } umfasst für { $facts } nicht mehr { $old }.
   *[everywhere] { $heading } umfasst nicht mehr { $old }.
}
value-gained-and-lost = { $holds ->
    [for] { $heading } umfasst für { $facts } jetzt auch { $new }, aber nicht mehr { $old }.
    [on] { $heading } umfasst für { $subjects } jetzt auch { $new }, aber nicht mehr { $old }.
    [for-on] Für { $subjects } gilt: { $heading } umfasst für { $facts } jetzt auch { $new }, aber nicht mehr { $old }.
   *[everywhere] { $heading } umfasst jetzt auch { $new }, aber nicht mehr { $old }.
}
status-changed = { $holds ->
    [for] Der Status ändert sich für { $facts } von „{ $old }“ zu „{ $new }“.
    [on] Der Status ändert sich für { $subjects } von „{ $old }“ zu „{ $new }“.
    [for-on] Für { $subjects } gilt: Der Status ändert sich für { $facts } von „{ $old }“ zu „{ $new }“.
   *[everywhere] Der Status ändert sich von „{ $old }“ zu „{ $new }“.
}
summary-of-support = { $added ->
    [0] nichts
   *[other] { $added }
} hinzugefügt, { $dropped ->
    [0] nichts
   *[other] { $dropped }
} entfallen, { $changed ->
    [0] { $all } insgesamt
   *[other] { $changed } geändert, { $all } insgesamt
}
summary-of-components = { $added ->
    [0] keine
   *[other] { $added }
} hinzugefügt, { $updated ->
    [0] keine
   *[other] { $updated }
} { $downgraded ->
    [0] aktualisiert
   *[other] aktualisiert, { $downgraded } herabgestuft
}, { $unchanged ->
    [0] keine
   *[other] { $unchanged }
} { $dropped ->
    [0] unverändert
   *[other] unverändert, { $dropped } entfallen
}

## When something held

stay-listed = { $span ->
    [new] Erstmals in { $first } aufgeführt.
    [once] Nur in { $first } aufgeführt.
    [still] Erstmals in { $first } und weiterhin in { $last } aufgeführt.
   *[ended] Erstmals in { $first } und zuletzt in { $last } aufgeführt.
}
stay-recorded = { $span ->
    [new] Erstmals in { $first } erfasst.
    [once] Nur in { $first } aufgeführt.
    [still] Erstmals in { $first } erfasst und weiterhin in { $last } aufgeführt.
   *[ended] Erstmals in { $first } und zuletzt in { $last } erfasst.
}
stay-in-doubt = { $lacking ->
    [earlier] Nicht jedes frühere Release ist erfasst.
    [later] Nicht jedes spätere Release ist erfasst.
   *[other] Nicht jedes andere Release ist erfasst.
}
stay-with-status = Mit diesem Status: { $stay }
stay-of-some = { $some ->
    [ended] Für einige endete dies früher.
    [began] Für einige begann dies in { $versions }.
   *[either] Für einige begann dies später oder endete früher.
}
grid-detail-of = { $label }:
only-on = Nur für { $subjects }.
grid-last-listed = Zuletzt in { $version } aufgeführt.
grid-dropped = { $key } wird nicht mehr unterstützt. Das letzte Release dafür ist { $product } { $version }.
issue-story = { $event ->
   *[found] Gefunden in { $versions }
    [fixed] Behoben in { $versions }
    [found-again] Erneut gefunden in { $versions }
    [fixed-again] Erneut behoben in { $versions }
    [open] Offen in { $versions }
}
releases-from-to = { $first } bis { $last }
version-withdrawn = { $version } (zurückgezogen)

## The end of a line of releases. $when is a day, a month, another line or a number, as $kind says.

later-line = { $when ->
    [1] die nächste Versionsreihe
    [2] die übernächste Versionsreihe
    [3] die drittnächste Versionsreihe
    [4] die viertnächste Versionsreihe
   *[other] die letzte der { $when } folgenden Versionsreihen
}
months-after = { $when ->
    [1] einen Monat nach dem ersten Release
   *[other] { $when } Monate nach dem ersten Release
}
days-after = { $when ->
    [1] einen Tag nach dem ersten Release
   *[other] { $when } Tage nach dem ersten Release
}
line-ends = { $kind ->
   *[day] Das Lebensende von { $line } ist der { $when }.
    [with] Das Lebensende von { $line } ist der Tag, an dem { $when } erscheint.
    [with-later] Das Lebensende von { $line } ist der Tag, an dem { later-line } erscheint.
    [months-after] Das Lebensende von { $line } liegt { months-after }.
    [days-after] Das Lebensende von { $line } liegt { days-after }.
    [ended-with] { $line } hat das Lebensende erreicht, als { $when } erschien.
    [ended] { $line } hat das Lebensende erreicht; der Tag ist nicht erfasst.
    [expected-in] Das Lebensende von { $line } wird im { $when } erwartet.
    [expected-on] Das Lebensende von { $line } wird am { $when } erwartet.
    [was-expected-in] Das Lebensende von { $line } wurde im { $when } erwartet.
    [was-expected-on] Das Lebensende von { $line } wurde am { $when } erwartet.
}
line-extended = { $kind ->
   *[day] { $line } erhält erweiterten Support bis zum { $when }.
    [with] { $line } erhält erweiterten Support, bis { $when } erscheint.
    [with-later] { $line } erhält erweiterten Support, bis { later-line } erscheint.
    [months-after] { $line } erhält erweiterten Support bis { months-after }.
    [days-after] { $line } erhält erweiterten Support bis { days-after }.
    [ended-with] Der erweiterte Support für { $line } endete, als { $when } erschien.
    [ended] Der erweiterte Support für { $line } ist beendet; der Tag ist nicht erfasst.
    [expected-in] Der erweiterte Support für { $line } endet voraussichtlich im { $when }.
    [expected-on] Der erweiterte Support für { $line } endet voraussichtlich am { $when }.
    [was-expected-in] Der erweiterte Support für { $line } sollte im { $when } enden.
    [was-expected-on] Der erweiterte Support für { $line } sollte am { $when } enden.
}
line-end = { $kind ->
   *[day] { $when }
    [with] der Tag, an dem { $when } erscheint
    [with-later] der Tag, an dem { later-line } erscheint
    [months-after] { months-after }
    [days-after] { days-after }
    [ended-with] erreicht, als { $when } erschien
    [ended] erreicht, Tag nicht erfasst
    [expected-in] erwartet im { $when }
    [expected-on] erwartet am { $when }
    [was-expected-in] wurde im { $when } erwartet
    [was-expected-on] wurde am { $when } erwartet
}

## Whether a reader's $system is supported. $status is the label of a site's own status.

verdict = { $standing ->
   *[supported] { $system } wird in { $product } { $version } unterstützt.
    [still-supported] { $system } wird in { $product } { $version } weiterhin unterstützt.
    [preview] { $system } ist in { $product } { $version } als Vorschau verfügbar.
    [deprecated] { $system } ist in { $product } { $version } abgekündigt.
    [partial] { $system } wird in { $product } { $version } teilweise unterstützt.
    [supported-as] { $system } wird in { $product } { $version } unterstützt ({ $status }).
    [unsupported] { $system } wird in { $product } { $version } nicht unterstützt.
    [unsupported-as] { $system } wird in { $product } { $version } nicht unterstützt ({ $status }).
    [dropped] { $system } wird in { $product } { $version } nicht mehr unterstützt.
    [not-listed] { $system } ist in { $product } { $version } nicht aufgeführt. Das bedeutet nicht, dass die Unterstützung fehlt.
    [not-recorded] { $system } ist in { $product } { $version } nicht erfasst. Das bedeutet nicht, dass die Unterstützung fehlt.
}
verdict-of-part = { $standing ->
   *[supported] { $system } selbst wird unterstützt.
    [preview] { $system } selbst ist als Vorschau verfügbar.
    [deprecated] { $system } selbst ist abgekündigt.
    [partial] { $system } selbst wird teilweise unterstützt.
    [supported-as] { $system } selbst wird unterstützt ({ $status }).
}
verdict-other-name = In { $product } { $version } lautet der Name { $name }.
newest-release = { $is_certain ->
   *[yes] Das neueste Release, das { $system } unterstützt, ist { $product } { $version }.
    [no] Das neueste Release, für das die Unterstützung von { $system } erfasst ist, ist { $product } { $version }.
}
no-newest-release = { $is_certain ->
   *[yes] Kein reguläres Release unterstützt { $system }.
    [no] Für kein reguläres Release ist die Unterstützung von { $system } erfasst.
}

## What `relbook supports` lists below its verdict. $title is a dataset's.

supports-listed = { $title }: { $facts }.
supports-nothing = { $title }: nichts aufgeführt.
supports-not-recorded = { $title }: nicht erfasst.
supports-issues = { $count ->
    [0] Kein offenes Problem betrifft dieses System.
    [one] Ein offenes Problem betrifft dieses System:
   *[other] { $count } offene Probleme betreffen dieses System:
}
supports-issues-not-recorded = Nicht alle bekannten Probleme sind erfasst.

## The steps that open the upgrade guide. $title is a dataset's, and $version the release to go to.

steps-lead = { $is_upgrade ->
   *[yes] Vor dem Upgrade:
    [no] Vor dem Downgrade:
}
steps-none = Vorab muss nichts geändert werden. Geprüft: { $titles }.
step-move = { $has_instead ->
   *[yes] { $title }: Ersetzen Sie zuerst { $setting }. { $version } führt { $instead } auf.
    [no] { $title }: { $version } führt keinen Ersatz für { $setting } auf.
}
step-replace = { $is_certain ->
    [yes] { $title }: { $version } unterstützt { $dropped } nicht mehr. Stellen Sie zuerst um. Aufgeführt: { $instead }.
   *[no] { $count ->
        [one] { $title }: { $version } unterstützt { $dropped } nicht mehr. Falls Sie dies verwenden, stellen Sie zuerst um. Aufgeführt: { $instead }.
       *[other] { $title }: { $version } unterstützt { $dropped } nicht mehr. Falls Sie etwas davon verwenden, stellen Sie zuerst um. Aufgeführt: { $instead }.
    }
}
step-drop = { $title }: { $version } unterstützt { $dropped } nicht mehr und führt keinen Ersatz auf.
step-change = { $is_certain ->
    [yes] { $title }: { $heading } ändert sich von { $old } zu { $new }.
   *[no] { $title }: Falls Sie { $facts } verwenden, ändert sich { $heading } von { $old } zu { $new }.
}
step-needs = { $title }: { $version } führt { $facts } auf. Gleichen Sie Ihr System damit ab.
step-none-listed = { $title }: In { $version } ist für { $system } nichts erfasst.
step-component = { $name } ist nicht Teil von { $product } { $version }.
step-path = { $count ->
    [one] Installieren Sie zuerst { $product } { $versions }.
   *[other] Installieren Sie zuerst nacheinander { $product } { $versions }.
}
step-unsupported-on-the-way = Die Zwischenstation { $product } { $version } unterstützt { $system } nicht.
step-entries = { $count ->
    [one] Ein Upgrade-Schritt betrifft Sie.
   *[other] { $count } Upgrade-Schritte betreffen Sie.
}
step-breaking = { $count ->
    [one] Eine inkompatible Änderung betrifft Sie.
   *[other] { $count } inkompatible Änderungen betreffen Sie.
}
step-not-checked = Nicht verglichen, da für mindestens eines der beiden Releases nicht erfasst: { $titles }.
step-breaking-not-checked = Nicht jede inkompatible Änderung auf dem Weg ist erfasst.

## The releases to install in turn. Each sentence after the lead is about the step to one of them.

path-heading = Upgrade-Pfad
path-lead = Dieses Upgrade ist nicht in einem Schritt möglich. Installieren Sie nacheinander diese Releases:
path-stop = Kein Upgrade darf { $product } { $version } überspringen.
path-max-step = { $count ->
    [one] Ein Upgrade führt jeweils nur eine Versionsreihe weiter.
   *[other] Ein Upgrade führt jeweils höchstens { $count } Versionsreihen weiter.
}
path-component-stop = Es enthält die Version von { $name }, die vor jeder späteren Versionsreihe laufen muss: { $version } oder einen späteren Patch davon.
path-stop-not-shipped = { $name } muss vor jeder späteren Versionsreihe in Version { $version } oder einem späteren Patch davon laufen. Kein Release auf dem Weg enthält eine solche Version.
path-stop-not-checked = { $name } muss vor jeder späteren Versionsreihe in Version { $version } oder einem späteren Patch davon laufen. Ob dieses Upgrade diese Version überspringt, ist nicht erfasst.
path-withdrawn = { $product } { $version } ist zurückgezogen, und kein anderes Release kann es auf dem Weg ersetzen.
path-downgrade = Dies ist ein Downgrade für { $name }, von { $old } auf { $new }.
llms-pages = Seiten

## The titles of admonitions

admonition-note = Anmerkung
admonition-tip = Tipp
admonition-hint = Hinweis
admonition-important = Wichtig
admonition-attention = Achtung
admonition-caution = Vorsicht
admonition-warning = Warnung
admonition-danger = Gefahr
admonition-error = Fehler
admonition-seealso = Siehe auch
admonition-versionadded = Hinzugefügt in Version { $version }
admonition-versionchanged = Geändert in Version { $version }
admonition-versionremoved = Entfernt in Version { $version }
admonition-deprecated = Abgekündigt seit Version { $version }

## Labels within a page. Most are for screen readers.

heading-link = Link zu diesem Abschnitt
footnote = Fußnote { $number }
footnote-back = Zurück zum Text
task = { $is_done ->
    [yes] Erledigt
   *[no] Nicht erledigt
}
details = Details
    .in-brackets = Details
unnamed-link = Link
show-all = Alle { $count } anzeigen

## Tables and grids

legend = Legende
table-note = Anmerkung { $number }
note-on = Für { $subjects }:
history-of = Verlauf von { $name }
version-default = (Standard)
component-was = (früher { $old })
mark-new = neu
    .label = neu in diesem Release
mark-partly-new = neu: { $names }
mark-changed = geändert
    .label = geändert
    .meaning = Weicht vom vorherigen Release ab
sign-yes = Unterstützt
    .meaning = Unterstützt
sign-some = Nur für einige
    .meaning = Nur für einen Teil dessen, wofür die Zeile oder Spalte steht
sign-no = Nicht unterstützt
    .meaning = Nicht unterstützt
sign-not-listed = Nicht aufgeführt
    .meaning = Nicht aufgeführt, was nicht bedeutet, dass die Unterstützung fehlt
sign-not-recorded = Nicht erfasst
    .meaning = Für dieses Release nicht erfasst
grid-not-given = Nicht angegeben
components-removed = Nicht mehr enthalten: { $components }.

## What a directive says when it has nothing to show. $title names a dataset or a list.

no-release = Es wurde noch kein Release veröffentlicht.
part-not-recorded = { $has_some ->
    [yes] { $title }: für { $product } { $version } nicht erfasst, daher ist diese Liste möglicherweise unvollständig.
   *[no] { $title }: für { $product } { $version } nicht erfasst.
}
title-not-recorded = { $title }: für { $versions } nicht erfasst.
not-recorded-for = Für { $versions } nicht erfasst.
table-empty = { $title }: Für { $product } { $version } ist nichts aufgeführt.
grid-not-recorded = { $title }: für diese Releases nicht erfasst.
grid-empty = { $title }: Hier ist nichts aufgeführt.
matrix-not-recorded = { $title }: für kein Release erfasst.
compare-too-few = Ein Vergleich ist erst möglich, wenn zwei Releases veröffentlicht sind.
no-components = { $product } { $version } führt keine Komponenten auf.
no-entries = { $product } { $version } hat keine Einträge im Änderungsprotokoll.
no-highlights = { $product } { $version } hat keine Highlights.
no-upgrade-steps = { $product } { $version } hat keine Upgrade-Schritte.
no-contributors = Für { $product } { $version } sind keine Mitwirkenden erfasst.
no-breaking-changes = { $product } { $version } hat keine inkompatiblen Änderungen.
no-known-issues = { $product } { $version } hat keine bekannten Probleme.
no-resolved-issues = { $product } { $version } behebt keine bekannten Probleme.
no-advisories = Es ist kein Sicherheitshinweis erfasst.
changes-no-earlier = { $has_title ->
    [yes] { $title }: Zu { $product } { $version } gibt es kein früheres Release zum Vergleich.
   *[no] Zu { $product } { $version } gibt es kein früheres Release zum Vergleich.
}
changes-none = { $has_title ->
    [yes] { $title }: keine Änderungen seit { $product } { $version }.
   *[no] Die Unterstützung ist seit { $product } { $version } unverändert.
}
changes-not-recorded = { $title }: für { $versions } nicht erfasst, daher gibt es nichts zu vergleichen.

## The changelog

title-entries = Einträge im Änderungsprotokoll
released-on = Veröffentlicht am { $day }.
not-yet-released = Noch nicht veröffentlicht.
date-not-recorded = Das Veröffentlichungsdatum ist nicht erfasst.
changelog-see = Siehe die Versionshinweise zu { $release }.
changelog-empty = { $has_component ->
    [yes] { $has_since ->
        [yes] Für { $component } gibt es seit { $product } { $version } keine Einträge im Änderungsprotokoll.
       *[no] Für { $component } gibt es keine Einträge im Änderungsprotokoll.
    }
   *[no] { $has_since ->
        [yes] Seit { $product } { $version } gibt es keine Einträge im Änderungsprotokoll.
       *[no] Es gibt keine Einträge im Änderungsprotokoll.
    }
}
changelog-left-out = { $count ->
    [one] Die Einträge eines früheren Releases werden hier nicht angezeigt.
   *[other] Die Einträge von { $count } früheren Releases werden hier nicht angezeigt.
}
entry-credit = ({ $names })
entry-of-component = { $name }:
entry-concerns = Gilt nur für: { $whom }
entry-affects = { $keys } ({ $title })
contributors-thanks = Danke an alle, die diese Änderungen beigetragen haben:
script-filter = Änderungsprotokoll filtern
script-filter-by = { $what ->
   *[component] Komponente
    [category] Kategorie
    [tag] Schlagwort
}
script-filter-all = Alle
script-filter-clear = Alles anzeigen
script-filter-count = { $count ->
    [0] Kein Release hat solche Einträge.
    [one] Ein Release hat solche Einträge.
   *[other] { $count } Releases haben solche Einträge.
}

## What opens a release's page

summary-lead = Vor dem Upgrade:
summary-nothing = Es sind weder Upgrade-Schritte noch inkompatible Änderungen erfasst.
summary-stop = Kein Upgrade darf dieses Release überspringen
summary-steps = { $count ->
    [one] 1 erforderlicher Schritt
   *[other] { $count } erforderliche Schritte
}
summary-breaking = { $count ->
    [one] 1 inkompatible Änderung
   *[other] { $count } inkompatible Änderungen
}
summary-dropped = Einiges wird nicht mehr unterstützt
summary-not-recorded = Nicht jede Änderung ist erfasst
summary-entries = { $count ->
    [one] Im Änderungsprotokoll ist 1 Änderung aufgeführt.
   *[other] Im Änderungsprotokoll sind { $count } Änderungen aufgeführt.
}

## Known issues, breaking changes and advisories

breaking-in-changelog = Das Änderungsprotokoll führt inkompatible Änderungen für { $components } auf.
issues-in-changelog = Das Änderungsprotokoll führt bekannte Probleme für { $components } auf.
issues-unconfirmed = { $count ->
    [one] Es ist nicht erfasst, ob dieses Problem eines früheren Releases in { $product } { $version } besteht:
   *[other] Es ist nicht erfasst, ob diese Probleme früherer Releases in { $product } { $version } bestehen:
}
issue-open = Offen
change-breaking = Inkompatibel in { $version }
change-announced = Angekündigt in { $versions }
change-upcoming = { $count ->
    [0] Bevorstehend: wird in einem späteren Release wirksam
   *[other] Bevorstehend: wird in { $versions } wirksam
}
change-takes-effect = { $count ->
    [0] Wird in einem späteren Release wirksam
   *[other] Wird in { $versions } wirksam
}
notice-affects = { $title }: { $keys }
notice-severity = Schweregrad: { $severity }
severity = { $level ->
   *[low] niedrig
    [medium] mittel
    [high] hoch
    [critical] kritisch
}
notice-score = CVSS { $score }
advisory-affected = Betroffen
advisory-unknown = Möglicherweise betroffen
advisory-fixed-in = Behoben in
advisory-shipped-in = Enthalten in
advisory-in-product = In { $product }
shipped-severity = Schweregrad { $severity }
advisory-not-recorded = nicht erfasst
advisory-fix = { $count ->
    [0] keine Korrektur erfasst
   *[other] { $is_open ->
        [yes] { $versions }, aber erneut aufgetreten
       *[no] { $versions }
    }
}
advisory-fix-withdrawn = { $count ->
    [one] nur in { $versions }, das zurückgezogen ist
   *[other] nur in { $versions }, die zurückgezogen sind
}
advisory-unknown-meaning = Ist ein Release möglicherweise betroffen, so ist dafür weder die Schwachstelle noch ihre Korrektur erfasst.
advisory-earlier = Ob frühere Versionsreihen ({ $versions }) betroffen sind, ist nicht erfasst.
advisories-subscribe = Diese Sicherheitshinweise abonnieren
advisories-feed = Sicherheitshinweise zu { $product }
advisories-entry = { $has_ids ->
    [yes] { $title } ({ $ids })
   *[no] { $title }
}

## The list of releases, and the lifecycle's table and timeline

column-product = Produkt
column-latest = Aktuelles Release
column-date = Datum
column-stream = Kanal
list-no-date = nicht erfasst
list-main-stream = Hauptkanal
badge-latest = aktuell
badge-draft = Entwurf
badge-withdrawn = zurückgezogen
badge-downgrade = Downgrade
badge-lts = LTS
lifecycle-line = Versionsreihe
lifecycle-first = Erstes Release
lifecycle-newest = Neuestes Release
lifecycle-only-fixes = Nur Korrekturen nach
lifecycle-end = Lebensende
lifecycle-extended = Erweiterter Support bis
lifecycle-no-date = Datum nicht erfasst
lifecycle-all-withdrawn = alle zurückgezogen
lifecycle-not-stated = nicht angegeben
lifecycle-subscribe = Diese Termine in Ihren Kalender übernehmen
calendar = Lebenszyklus von { $product }
calendar-event = { $event ->
   *[first-release] { $product } { $line }: erstes Release
    [active-until] { $product } { $line }: nach diesem Tag nur noch Korrekturen
    [end-of-life] { $product } { $line }: Lebensende
    [extended-until] { $product } { $line }: letzter Tag des erweiterten Supports
}
chart = Die Versionsreihen der obigen Tabelle auf einer Zeitleiste
chart-line = { $is_lts ->
    [yes] { $line } { badge-lts }
   *[no] { $line }
}
chart-release = Ein Release
chart-active = Gepflegt
chart-fixes = Nur Korrekturen
chart-extended = Erweiterter Support
chart-expected = Bis zum erwarteten Ende
chart-unknown = Kein Ende bekannt

## Widgets. An exported page has a link to the site in place of each.

widget-matrix = Interaktive Kompatibilitätsmatrix öffnen
widget-compare = Zwei beliebige Releases vergleichen
widget-lifecycle-timeline = Diese Termine auf einer Zeitleiste ansehen
compare-without-script = Die Versionshinweise jedes Releases nennen die Änderungen seit dem vorherigen Release.

## The PDF

pdf-contents = Inhalt

## Banners

banner-draft = Entwurf.
    .meaning = Diese Seite ist nicht veröffentlicht und kann sich noch ändern.
banner-release = { $standing ->
    [withdrawn] { $product } { $version } ist zurückgezogen.
    [older] { $product } { $version } ist ein älteres Release.
    [stream] { $product } { $version } gehört zum Kanal { $stream }.
   *[preview] { $product } { $version } ist ein Vorschau-Release.
}
banner-latest = Das aktuelle Release ist { $release }.
banner-correction = Berichtigt am { $day }
applies-to = Gilt für { $systems }.
newer-patch = Für { $version } gibt es den neueren Patch { $patch }.
line-is-lts = { $line } erhält Langzeit-Support.
line-only-fixes = Nach dem { $day } erhält { $line } nur noch Korrekturen.

## A key's history page

heading-timeline = Zeitleiste
heading-what-changed = Was sich geändert hat
heading-issues = Probleme
timeline-not-supported = nicht unterstützt
timeline-not-included = nicht enthalten
timeline-not-recorded = nicht erfasst
history-no-change = Es ist keine Änderung erfasst.
history-added = Hinzugefügt.
history-added-at = Mit Version { $version } hinzugefügt.
history-dropped = Entfallen.
history-version = Version { $version }.
history-see = Siehe { $link }.
history-see-link = die Versionshinweise des Releases

## `relbook notes`, `relbook diff` and the feed. $earlier is the version that a diff starts from.

heading-breaking = Inkompatible Änderungen
heading-upcoming = Bevorstehende inkompatible Änderungen
heading-known = Bekannte Probleme
heading-new-issues = Neue bekannte Probleme
heading-resolved = Behobene Probleme
heading-support-changes = Änderungen der Unterstützung
heading-changelog = Änderungsprotokoll
heading-changed-components = Weitere Änderungen in den vollständigen Versionshinweisen
heading-contributors = Mitwirkende
heading-unconfirmed-changes = Änderungen, die in { $version } nicht erfasst sind
heading-unconfirmed-issues = Probleme aus { $earlier }, die in { $version } nicht erfasst sind
feed-released = { $product } { $version } wurde am { $day } veröffentlicht.
notes-in-full = Die vollständigen Versionshinweise finden Sie unter { $address }.
correction = Berichtigt am { $day }:
diff-title = { $product }: von { $earlier } zu { $version }
diff-gap = Die Erfassung hat eine Lücke: { $earlier } und { $version } haben kein erfasstes Release gemeinsam. Es kann sich daher mehr geändert haben, als hier aufgeführt ist.
diff-summary = { $summary }.
diff-added = Hinzugefügt: { $name } { $version }
diff-dropped = Entfallen: { $name } { $version }
diff-updated = { $is_renamed ->
    [yes] { $name } (früher { $old_name }): { $versions }
   *[no] { $name }: { $versions }
}
diff-note = Anmerkung dazu in { $version }:

## `relbook review`, which compares the sources before and after a change

review-title = Was diese Änderung für die Leser bedeutet
review-nothing = Keine Angabe, kein Eintrag, kein Hinweis, kein Datum, keine Seite und kein Anker ändert sich.
review-section = { $is_draft ->
    [yes] In Entwürfen
   *[no] Im Veröffentlichten
}
review-release = { $product } { $version }
review-release-added = { $has_previous ->
    [yes] Dieses Release ist neu. Seine Angaben werden hier mit denen von { $previous } verglichen.
   *[no] Dieses Release ist neu.
}
review-release-removed = Dieses Release wird entfernt.
review-draft = { $is_draft ->
    [yes] Dieses Release war veröffentlicht und wird zum Entwurf.
   *[no] Dieses Release war ein Entwurf und wird jetzt veröffentlicht.
}
review-errors = Hier gibt es vor oder nach der Änderung Fehler, daher kann das Aufgeführte falsch sein.
review-recorded = { $is_recorded ->
    [yes] Dies ist jetzt erfasst.
   *[no] Dies ist nicht mehr erfasst.
}
review-also = Dieselben Änderungen gelten für { $versions }.
review-listed = Jetzt als „{ $status }“ aufgeführt: { $facts }.
review-unlisted = Nicht mehr als „{ $status }“ aufgeführt: { $facts }.
review-change = { $change ->
    [set] { $has_facts ->
        [yes] { $field } ist für { $facts } jetzt „{ $new }“.
       *[no] { $field } ist jetzt „{ $new }“.
    }
    [unset] { $has_facts ->
        [yes] { $field } ist für { $facts } nicht mehr „{ $old }“.
       *[no] { $field } ist nicht mehr „{ $old }“.
    }
   *[changed] { $has_facts ->
        [yes] { $field } ändert sich für { $facts } von „{ $old }“ zu „{ $new }“.
       *[no] { $field } ändert sich von „{ $old }“ zu „{ $new }“.
    }
}
review-field = { $field }: { $value }
review-flag = { $is_set ->
    [yes] ja
   *[no] nein
}
review-key = { $key ->
    [date] Datum
    [previous] Vorheriges Release
    [includes] Liste der enthaltenen Releases
    [not-recorded] Nicht Erfasstes
    [stream] Kanal
    [prerelease] Vorabversion
    [withdrawn] Rücknahme
    [stop] Pflichtstation
    [meta] Metadatenblock
    [status] Status
    [note] Anmerkung
    [links] Link
    [default-version] Standardversion
    [renamed-from] Früherer Name
    [title] Titel
    [text] Text
    [refs] Verweis
    [by] Nennung
    [tags] Schlagwort
    [affects] Geltungsbereich
    [url] Link
    [found] Erstes betroffenes Release
    [fixed] Release mit der Korrektur
    [announced] Ankündigendes Release
    [effective] Release des Inkrafttretens
    [resolution] Lösung
    [severity] Schweregrad
    [score] Bewertung
    [cve] CVE
    [ghsa] GHSA
    [cvss] CVSS
    [lts] Langzeit-Support
    [expected] Erwartetes Erscheinen
    [active-until] Ende des vollen Supports
    [end-of-life] Lebensende
    [extended-until] Ende des erweiterten Supports
   *[other] { $key }
}
review-thing = { $state ->
    [added] Neu: { $name }
    [removed] Entfernt: { $name }
   *[changed] Bearbeitet: { $name }
}
review-entry = { $text } ({ $component }, { $category })
review-notice = { $title } ({ $id })
review-corrections = Berichtigungen
review-lifecycle = Lebenszyklus
review-unreleased = Unveröffentlichte Einträge
review-pages = Seiten
review-page = { $state ->
    [added] Die Seite { $path } ist neu.
    [redirected] Die Seite { $path } leitet jetzt zu einer anderen weiter.
   *[removed] Die Seite { $path } entfällt.
}
review-anchors = { $is_new ->
    [yes] { $count ->
        [one] { $path } erhält einen Anker:
       *[other] { $path } erhält { $count } Anker:
    }
   *[no] { $count ->
        [one] { $path } verliert einen Anker:
       *[other] { $path } verliert { $count } Anker:
    }
}
review-more = … und { $count } mehr, siehe die Übersicht als JSON.
review-cut = Der Rest passt nicht in einen Kommentar. Die Übersicht als JSON enthält alles.

## The frame of a page

layout-skip = Zum Inhalt springen
layout-skip-to-contents = Zu „Auf dieser Seite“ springen
layout-contents = Auf dieser Seite
layout-previous = Zurück
layout-next = Weiter
layout-edit = Diese Seite bearbeiten
layout-feed = Release-Feed
layout-credit = Erstellt mit relbook
layout-language = Sprache
layout-menu = Menü
layout-dark = Dunkle Farben
layout-site = Website
layout-breadcrumbs = Navigationspfad
layout-pager = Vorherige und nächste Seite
layout-links = Links
layout-announcement = Ankündigung
badge-older = älter
badge-preview = Vorschau
picker-newer-patch = neuerer Patch: { $version }
picker-end = Lebensende: { $end }
release-line-no-date = Datum nicht erfasst
release-line-draft = Noch nicht veröffentlicht
release-line-reading-time = { $minutes } Min. Lesezeit
release-line-systems = Gilt für { $systems }
not-found-title = Seite nicht gefunden
not-found-text = Möglicherweise enthält die Adresse einen Tippfehler, oder die Seite wurde verschoben.
not-found-latest = Aktuelles Release: { $version }
search-supported = unterstützte { $title }
redirect-title = Weiterleitung
redirect-text = Diese Seite wurde nach { $link } verschoben.

## What scripts add to any page. Every page loads the messages whose ids start with script-.

script-copy = Kopieren
script-copied = Kopiert
script-close = Schließen
script-today = Heute
script-stage = { $stage ->
   *[maintained] derzeit gepflegt
    [fixes] derzeit nur Korrekturen
    [extended] derzeit erweiterter Support
    [ended] beendet
}
script-search = Suchen
script-search-hint = Geben Sie ein Wort, eine Version oder einen Teil eines Bezeichners ein.
script-search-failed = Die Suche konnte nicht geladen werden.
script-search-no-index = Der Suchindex konnte nicht geladen werden.
script-search-results = Ergebnisse
script-search-more = Mehr anzeigen
script-no-match = Keine Ergebnisse für „{ $typed }“.
script-search-count = { $has_more ->
    [yes] Die ersten { script-search-number }
   *[no] { script-search-number }
}
script-search-corrected = { $has_more ->
    [yes] Die ersten { script-search-number } für „{ $terms }“
   *[no] { script-search-number } für „{ $terms }“
}
script-search-number = { $count ->
    [one] { $count } Ergebnis
   *[other] { $count } Ergebnisse
}

## The fields of the matrix and the upgrade guide

field-from = Von
field-to = Nach
field-swap = Tauschen
field-system = Ihr System
field-hint = Teil eines Namens eingeben
field-any = Beliebig
field-any-of-kind = { $kind } (beliebig)
field-components = Komponenten, die Sie verwenden: { $names }
field-all-components = alle

## What the matrix and the upgrade guide share

answer-failed = Dies konnte nicht geladen werden. Laden Sie die Seite neu, um es erneut zu versuchen.
answer-no-release = Es gibt kein Release { $name }.
answer-unknown = Kein Release führt „{ $name }“ auf. Die Antwort ist nicht darauf eingegrenzt.
fold-loading = Wird geladen …
fold-open-all = Alles aufklappen
fold-not-loaded = Weitere Inhalte sind nicht geladen. Wählen Sie vor dem Drucken „Alles aufklappen“.
fold-others = { $count ->
    [one] { $what ->
       *[changes] 1 Änderung, die Ihr System nicht betrifft
        [breaking] 1 inkompatible Änderung, die Ihr System nicht betrifft
        [versions] 1 Versionsänderung, die Ihr System nicht betrifft
        [steps] 1 Schritt, der Ihr System nicht betrifft
        [components] 1 Komponente, die Ihr System nicht betrifft
        [issues] 1 Problem, das Ihr System nicht betrifft
    }
   *[other] { $what ->
       *[changes] { $count } Änderungen, die Ihr System nicht betreffen
        [breaking] { $count } inkompatible Änderungen, die Ihr System nicht betreffen
        [versions] { $count } Versionsänderungen, die Ihr System nicht betreffen
        [steps] { $count } Schritte, die Ihr System nicht betreffen
        [components] { $count } Komponenten, die Ihr System nicht betreffen
        [issues] { $count } Probleme, die Ihr System nicht betreffen
    }
}

## The matrix. $key is the reader's choice, such as a GPU, and $title its dataset's.

matrix-instead = Stattdessen wird { $product } { $version } angezeigt.
matrix-interrupted = In einigen Releases dazwischen ist dies nicht aufgeführt.
matrix-not-supported = Nicht unterstützt: { $product } { $version } führt hier für { $key } nichts auf.
matrix-not-listed = Nicht aufgeführt: { $product } { $version } macht hier keine Angabe zu { $key }.
matrix-issues = Offene Probleme
matrix-no-issue = Kein offenes Problem nennt { $key }.
matrix-general-issues = Probleme ohne Angabe zu „{ $title }“ ({ $count })

## The upgrade guide, which goes from the release $earlier to the release $version

guide-choose = Wählen Sie zwei verschiedene Releases.
guide-title = Von { $product } { $earlier } zu { $version }.
guide-route = { $kind ->
   *[upgrade] Dieses Upgrade umfasst { guide-releases }.
    [back] Dieser Wechsel geht um { guide-releases } zurück.
    [branch] Dieser Wechsel umfasst { guide-releases }. { $earlier } liegt auf einem anderen Zweig, daher können in { $version } Änderungen aus { $others } fehlen.
}
guide-releases = { $count ->
    [one] { $count } Release
   *[other] { $count } Releases
}
guide-highlights = Highlights aus { guide-releases }
guide-support = Unterstützung
guide-components = Komponentenversionen
guide-entries = Änderungen nach Komponente
guide-open-issues = Offene Probleme in { $version }
guide-none = Keine.
guide-none-recorded = Keine erfasst.
guide-no-changes = Keine Änderungen.
guide-no-changes-for-you = Keine Änderungen für Ihr System.
guide-dropped = entfallen
guide-moved = nach „{ $title }“ verschoben
guide-earlier = Frühere Änderungen anzeigen (noch { guide-releases })
guide-repeats = Diese Releases wiederholen nur Einträge, die oben aufgeführt oder in beiden verglichenen Releases enthalten sind.
