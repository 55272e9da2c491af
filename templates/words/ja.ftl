### Japanese, model-translated from en.ftl. It has not been reviewed by a native speaker.
###
### To reword a message, write it under the same id in your site's templates/words/ja.ftl.

## Dates

date = { $year }年{ $month }月{ $day }日
date-month = { $year }年{ $month }月

## Lists

list-separator = { $has_commas ->
    [yes] ；
   *[no] 、
}
list-and = { $has_commas ->
    [yes] { $others }、および { $last }
   *[no] { $others } と { $last }
}
list-or = { $has_commas ->
    [yes] { $others }、または { $last }
   *[no] { $others } または { $last }
}

## The built-in statuses, categories and columns

status-supported = サポート対象
    .meaning = 完全にサポートされています。
status-preview = プレビュー
    .meaning = 正式なサポートに先立って試用できます。
status-deprecated = 非推奨
    .meaning = 現在もサポートされていますが、サポート終了が予定されています。
status-partial = 一部サポート
    .meaning = 注記に示す範囲内でサポートされています。
status-unsupported = サポート対象外
    .meaning = サポート対象外です。

category-highlights = ハイライト
category-upgrade = アップグレードの前に
category-breaking = 破壊的変更
category-added = 追加
category-changed = 変更
category-deprecated = 非推奨
category-removed = 削除
category-optimized = 最適化
category-fixed = 解決済みの問題
category-security = セキュリティ
category-known-issues = 既知の問題
category-upcoming = 今後の変更

dataset-components = コンポーネント
column-component = コンポーネント
column-version = バージョン
column-release = リリース
column-status = ステータス
tab-other = その他

## Facts and keys within a sentence

fact-with-status = { $fact }（{ $status }）
fact-for-system = { $fact }（{ $system } 向け）
key-with-setting = { $key }（{ $setting }）
no-value = なし
naming-all-others = その他すべて
naming-values = { $heading } { $values }
naming-with = { $keys }（{ $values }）
count-of-keys = { $title }（{ $shares }）
count-of-facts = { $count } 件の構成
count-in-row = この行が表す { $whole } 件中 { $count } 件
share = { $size ->
    [single] 1 件
    [all] 全 { $whole } 件
   *[some] { $whole } 件中 { $part } 件
}
share-of-group = { $size ->
    [single] { $group } の 1 件
    [all] { $group } の全 { $whole } 件
   *[some] { $group } の { $whole } 件中 { $part } 件
}
share-of-others = その他 { $part } 件

## What changed between two releases

support-added = { $holds ->
    [on] { $product } { $version } では、{ $subjects } における { $things } のサポートが追加されました。
   *[everywhere] { $product } { $version } では、{ $things } のサポートが追加されました。
}
support-dropped = { $holds ->
    [on] { $product } { $version } では、{ $subjects } における { $things } のサポートが終了しました。
   *[everywhere] { $product } { $version } では、{ $things } のサポートが終了しました。
}
components-added = { $product } { $version } では、{ $things } が追加されました。
components-dropped = { $product } { $version } では、{ $things } が削除されました。
component-moved = { $name } は移動しました。{ $product } { $version } では「{ $title }」に記載されています。
version-replaced = { $holds ->
    [on] { $subjects } では、{ $old } が { $new } に置き換えられました。
   *[everywhere] { $old } が { $new } に置き換えられました。
}
minimum-raised = { $holds ->
    [on] { $is_named ->
       *[yes] { $subjects } では、{ $name } の最小バージョンが { $old } から { $new } に引き上げられました。
        [no] { $subjects } では、最小バージョンが { $old } から { $new } に引き上げられました。
    }
   *[everywhere] { $is_named ->
       *[yes] { $name } の最小バージョンが { $old } から { $new } に引き上げられました。
        [no] 最小バージョンが { $old } から { $new } に引き上げられました。
    }
}
minimum-lowered = { $holds ->
    [on] { $is_named ->
       *[yes] { $subjects } では、{ $name } の最小バージョンが { $old } から { $new } に引き下げられました。
        [no] { $subjects } では、最小バージョンが { $old } から { $new } に引き下げられました。
    }
   *[everywhere] { $is_named ->
       *[yes] { $name } の最小バージョンが { $old } から { $new } に引き下げられました。
        [no] 最小バージョンが { $old } から { $new } に引き下げられました。
    }
}
minimum-narrowed = { $holds ->
    [on] { $subjects } では、{ $old } のサポートが { $versions } に限定されました。
   *[everywhere] { $old } のサポートが { $versions } に限定されました。
}
minimum-exception = { $holds ->
    [on] { $fact } は例外で、{ $subjects } ではサポート対象外です。
   *[everywhere] { $fact } は例外で、サポート対象外です。
}
key-renamed = { $old } の名前が { $new } に変更されました。
key-respelled = { $old } の表記が { $new } に変更されました。
value-changed = { $holds ->
    [for] { $facts } について、{ $heading } が { $old } から { $new } に変更されました。
    [on] { $subjects } では、{ $heading } が { $old } から { $new } に変更されました。
    [for-on] { $subjects } では、{ $facts } について、{ $heading } が { $old } から { $new } に変更されました。
   *[everywhere] { $heading } が { $old } から { $new } に変更されました。
}
value-gained = { $holds ->
    [for] { $facts } について、{ $heading } に { $new } が追加されました。
    [on] { $subjects } では、{ $heading } に { $new } が追加されました。
    [for-on] { $subjects } では、{ $facts } について、{ $heading } に { $new } が追加されました。
   *[everywhere] { $heading } に { $new } が追加されました。
}
value-lost = { $holds ->
    [for] { $facts } について、{ $heading } から { $old } が削除されました。
    [on] { $subjects } では、{ $heading } から { $old } が削除されました。
    [for-on] { $subjects } では、{ $facts } について、{ $heading } から { $old } が削除されました。
   *[everywhere] { $heading } から { $old } が削除されました。
}
value-gained-and-lost = { $holds ->
    [for] { $facts } について、{ $heading } に { $new } が追加され、{ $old } が削除されました。
    [on] { $subjects } では、{ $heading } に { $new } が追加され、{ $old } が削除されました。
    [for-on] { $subjects } では、{ $facts } について、{ $heading } に { $new } が追加され、{ $old } が削除されました。
   *[everywhere] { $heading } に { $new } が追加され、{ $old } が削除されました。
}
status-changed = { $holds ->
    [for] { $facts } のステータスが「{ $old }」から「{ $new }」に変更されました。
    [on] { $subjects } では、ステータスが「{ $old }」から「{ $new }」に変更されました。
    [for-on] { $subjects } では、{ $facts } のステータスが「{ $old }」から「{ $new }」に変更されました。
   *[everywhere] ステータスが「{ $old }」から「{ $new }」に変更されました。
}
summary-of-support = { $added ->
    [0] 追加なし
   *[other] 追加 { $added } 件
}、{ $dropped ->
    [0] サポート終了なし
   *[other] サポート終了 { $dropped } 件
}、{ $changed ->
    [0] 合計 { $all } 件
   *[other] 変更 { $changed } 件、合計 { $all } 件
}
summary-of-components = { $added ->
    [0] 追加なし
   *[other] 追加 { $added } 件
}、{ $updated ->
    [0] 更新なし
   *[other] 更新 { $updated } 件
}、{ $downgraded ->
    [0] 据え置き
   *[other] ダウングレード { $downgraded } 件、据え置き
}{ $unchanged ->
    [0] なし
   *[other] {" "}{ $unchanged } 件
}{ $dropped ->
    [0] {""}
   *[other] 、削除 { $dropped } 件
}

## When something held

stay-listed = { $span ->
    [new] { $first } で初めて記載されました。
    [once] { $first } にのみ記載されています。
    [still] { $first } で初めて記載され、{ $last } でも引き続き記載されています。
   *[ended] 最初の記載は { $first }、最後の記載は { $last } です。
}
stay-recorded = { $span ->
    [new] { $first } で初めて記録されました。
    [once] { $first } にのみ記載されています。
    [still] { $first } で初めて記録され、{ $last } でも引き続き記載されています。
   *[ended] 最初の記録は { $first }、最後の記録は { $last } です。
}
stay-in-doubt = { $lacking ->
    [earlier] それより前のリリースには、記録されていないものがあります。
    [later] それより後のリリースには、記録されていないものがあります。
   *[other] ほかのリリースには、記録されていないものがあります。
}
stay-with-status = このステータスについて：{ $stay }
stay-of-some = { $some ->
    [ended] 一部は、これより早く終了しました。
    [began] 一部は、{ $versions } で開始されました。
   *[either] 一部は、これより遅く開始されたか、早く終了しました。
}
grid-detail-of = { $label }：
only-on = { $subjects } のみが対象です。
grid-last-listed = 最後の記載は { $version } です。
grid-dropped = { $key } のサポートは終了しました。サポートされる最後のリリースは { $product } { $version } です。
issue-story = { $event ->
   *[found] { $versions } で発見
    [fixed] { $versions } で修正
    [found-again] { $versions } で再発
    [fixed-again] { $versions } で再修正
    [open] { $versions } で未解決
}
releases-from-to = { $first }～{ $last }
version-withdrawn = { $version }（取り下げ済み）

## The end of a line of releases. $when is a day, a month, another line or a number, as $kind says.

later-line = { $when ->
    [1] 次の系列
    [2] 2 つ後の系列
    [3] 3 つ後の系列
    [4] 4 つ後の系列
   *[other] { $when } 個後の系列
}
months-after = { $when ->
    [1] 最初のリリースの 1 か月後
   *[other] 最初のリリースの { $when } か月後
}
days-after = { $when ->
    [1] 最初のリリースの翌日
   *[other] 最初のリリースの { $when } 日後
}
line-ends = { $kind ->
   *[day] { $line } のライフサイクル終了日は { $when } です。
    [with] { $line } のライフサイクル終了日は、{ $when } のリリース日です。
    [with-later] { $line } のライフサイクル終了日は、{ later-line }のリリース日です。
    [months-after] { $line } のライフサイクル終了日は、{ months-after }です。
    [days-after] { $line } のライフサイクル終了日は、{ days-after }です。
    [ended-with] { $line } のライフサイクルは、{ $when } のリリースをもって終了しました。
    [ended] { $line } のライフサイクルは終了しました。終了日は記録されていません。
    [expected-in] { $line } のライフサイクルは { $when } に終了する予定です。
    [expected-on] { $line } のライフサイクルは { $when } に終了する予定です。
    [was-expected-in] { $line } のライフサイクルは { $when } に終了する予定でした。
    [was-expected-on] { $line } のライフサイクルは { $when } に終了する予定でした。
}
line-extended = { $kind ->
   *[day] { $line } の延長サポートは { $when } までです。
    [with] { $line } の延長サポートは、{ $when } がリリースされるまでです。
    [with-later] { $line } の延長サポートは、{ later-line }がリリースされるまでです。
    [months-after] { $line } の延長サポートは、{ months-after }までです。
    [days-after] { $line } の延長サポートは、{ days-after }までです。
    [ended-with] { $line } の延長サポートは、{ $when } のリリースをもって終了しました。
    [ended] { $line } の延長サポートは終了しました。終了日は記録されていません。
    [expected-in] { $line } の延長サポートは { $when } に終了する予定です。
    [expected-on] { $line } の延長サポートは { $when } に終了する予定です。
    [was-expected-in] { $line } の延長サポートは { $when } に終了する予定でした。
    [was-expected-on] { $line } の延長サポートは { $when } に終了する予定でした。
}
line-end = { $kind ->
   *[day] { $when }
    [with] { $when } のリリース日
    [with-later] { later-line }のリリース日
    [months-after] { months-after }
    [days-after] { days-after }
    [ended-with] { $when } のリリース時に終了
    [ended] 終了済み（日付の記録なし）
    [expected-in] { $when }（予定）
    [expected-on] { $when }（予定）
    [was-expected-in] { $when }（当時の予定）
    [was-expected-on] { $when }（当時の予定）
}

## Whether a reader's $system is supported. $status is the label of a site's own status.

verdict = { $standing ->
   *[supported] { $system } は { $product } { $version } でサポートされています。
    [still-supported] { $system } は { $product } { $version } でも引き続きサポートされています。
    [preview] { $system } は { $product } { $version } ではプレビュー段階です。
    [deprecated] { $system } は { $product } { $version } では非推奨です。
    [partial] { $system } は { $product } { $version } で一部サポートされています。
    [supported-as] { $system } は { $product } { $version } でサポートされています（{ $status }）。
    [unsupported] { $system } は { $product } { $version } ではサポート対象外です。
    [unsupported-as] { $system } は { $product } { $version } ではサポート対象外です（{ $status }）。
    [dropped] { $system } は { $product } { $version } ではサポートが終了しています。
    [not-listed] { $system } は { $product } { $version } には記載されていません。サポート対象外という意味ではありません。
    [not-recorded] { $system } は { $product } { $version } では記録されていません。サポート対象外という意味ではありません。
}
verdict-of-part = { $standing ->
   *[supported] { $system } 自体はサポートされています。
    [preview] { $system } 自体はプレビュー段階です。
    [deprecated] { $system } 自体は非推奨です。
    [partial] { $system } 自体は一部サポートされています。
    [supported-as] { $system } 自体はサポートされています（{ $status }）。
}
verdict-other-name = { $product } { $version } での名前は { $name } です。
newest-release = { $is_certain ->
   *[yes] { $system } をサポートする最も新しいリリースは { $product } { $version } です。
    [no] { $system } のサポートが記録されている最も新しいリリースは { $product } { $version } です。
}
no-newest-release = { $is_certain ->
   *[yes] { $system } をサポートする通常リリースはありません。
    [no] { $system } のサポートが記録されている通常リリースはありません。
}

## What `relbook supports` lists below its verdict. $title is a dataset's.

supports-listed = { $title }：{ $facts }。
supports-nothing = { $title }：記載されていません。
supports-not-recorded = { $title }：記録されていません。
supports-issues = { $count ->
    [0] 該当する未解決の問題はありません。
   *[other] 該当する未解決の問題が { $count } 件あります：
}
supports-issues-not-recorded = 既知の問題がすべて記録されているわけではありません。

## The steps that open the upgrade guide. $title is a dataset's, and $version the release to go to.

steps-lead = { $is_upgrade ->
   *[yes] アップグレードの前に：
    [no] ダウングレードの前に：
}
steps-none = 事前に必要な変更はありません。確認した項目：{ $titles }。
step-move = { $has_instead ->
   *[yes] { $title }：先に { $setting } から移行してください。{ $version } には { $instead } が記載されています。
    [no] { $title }：{ $version } には、{ $setting } に代わるものが記載されていません。
}
step-replace = { $is_certain ->
    [yes] { $title }：{ $version } では { $dropped } のサポートが終了します。先に移行してください。記載されているのは { $instead } です。
   *[no] { $title }：{ $version } では { $dropped } のサポートが終了します。該当するものをお使いの場合は、先に移行してください。記載されているのは { $instead } です。
}
step-drop = { $title }：{ $version } では { $dropped } のサポートが終了し、代わるものは記載されていません。
step-change = { $is_certain ->
    [yes] { $title }：{ $heading } が { $old } から { $new } に変わります。
   *[no] { $title }：{ $facts } をお使いの場合、{ $heading } が { $old } から { $new } に変わります。
}
step-needs = { $title }：{ $version } には { $facts } が記載されています。お使いの環境と照らし合わせてください。
step-none-listed = { $title }：{ $version } には、{ $system } 向けのものが記録されていません。
step-component = { $name } は { $product } { $version } に含まれていません。
step-path = { $count ->
    [1] 先に { $product } { $versions } をインストールしてください。
   *[other] 先に { $product } { $versions } を順にインストールしてください。
}
step-unsupported-on-the-way = 途中で経由する { $product } { $version } では、{ $system } はサポート対象外です。
step-entries = 該当するアップグレード手順が { $count } 件あります。
step-breaking = 該当する破壊的変更が { $count } 件あります。
step-not-checked = 2 つのリリースの少なくとも一方に記録がないため、比較していない項目：{ $titles }。
step-breaking-not-checked = 途中の破壊的変更がすべて記録されているわけではありません。

## The releases to install in turn. Each sentence after the lead is about the step to one of them.

path-heading = アップグレードパス
path-lead = このアップグレードは一度には行えません。次のリリースを順にインストールしてください：
path-stop = { $product } { $version } を飛ばしてアップグレードすることはできません。
path-max-step = 1 回のアップグレードで進めるのは { $count } 系列までです。
path-component-stop = このリリースには、後続の系列に進む前に実行する必要がある { $name } のバージョン（{ $version }、またはそれ以降のパッチ）が含まれています。
path-stop-not-shipped = 後続の系列に進む前に、{ $name } の { $version }、またはそれ以降のパッチを実行する必要があります。途中のどのリリースにも、そのバージョンは含まれていません。
path-stop-not-checked = 後続の系列に進む前に、{ $name } の { $version }、またはそれ以降のパッチを実行する必要があります。このアップグレードがそのバージョンを飛ばすかどうかは、記録されていません。
path-withdrawn = { $product } { $version } は取り下げられており、代わりに経由できるリリースはありません。
path-downgrade = { $name } は { $old } から { $new } へのダウングレードになります。
llms-pages = ページ

## The titles of admonitions

admonition-note = 注記
admonition-tip = アドバイス
admonition-hint = ヒント
admonition-important = 重要
admonition-attention = 留意事項
admonition-caution = 注意
admonition-warning = 警告
admonition-danger = 危険
admonition-error = エラー
admonition-seealso = 関連項目
admonition-versionadded = バージョン { $version } で追加
admonition-versionchanged = バージョン { $version } で変更
admonition-versionremoved = バージョン { $version } で削除
admonition-deprecated = バージョン { $version } 以降は非推奨

## Labels within a page. Most are for screen readers.

heading-link = このセクションへのリンク
footnote = 脚注 { $number }
footnote-back = 本文に戻る
task = { $is_done ->
    [yes] 完了
   *[no] 未完了
}
details = 詳細
    .in-brackets = 詳細
unnamed-link = リンク
show-all = { $count } 件すべてを表示

## Tables and grids

legend = 凡例
table-note = 注記 { $number }
note-on = { $subjects } の場合：
history-of = { $name } の履歴
version-default = （デフォルト）
component-was = （旧称 { $old }）
mark-new = 新規
    .label = このリリースで追加
mark-partly-new = 新規：{ $names }
mark-changed = 変更
    .label = 変更あり
    .meaning = 前のリリースと異なります
sign-yes = サポート対象
    .meaning = サポート対象
sign-some = 一部のみ
    .meaning = 行または列が表すもののうち一部のみ
sign-no = サポート対象外
    .meaning = サポート対象外
sign-not-listed = 記載なし
    .meaning = 記載なし（サポート対象外という意味ではありません）
sign-not-recorded = 記録なし
    .meaning = このリリースについては記録なし
grid-not-given = 指定なし
components-removed = 含まれなくなったもの：{ $components }。

## What a directive says when it has nothing to show. $title names a dataset or a list.

no-release = 公開されたリリースはまだありません。
part-not-recorded = { $has_some ->
    [yes] { $title }：{ $product } { $version } については記録されていないため、この一覧は完全でない可能性があります。
   *[no] { $title }：{ $product } { $version } については記録されていません。
}
title-not-recorded = { $title }：{ $versions } については記録されていません。
not-recorded-for = { $versions } については記録されていません。
table-empty = { $title }：{ $product } { $version } には何も記載されていません。
grid-not-recorded = { $title }：これらのリリースについては記録されていません。
grid-empty = { $title }：ここには何も記載されていません。
matrix-not-recorded = { $title }：どのリリースについても記録されていません。
compare-too-few = リリースが 2 つ公開されるまでは比較できません。
no-components = { $product } { $version } にはコンポーネントが記載されていません。
no-entries = { $product } { $version } には変更履歴の項目がありません。
no-highlights = { $product } { $version } にはハイライトがありません。
no-upgrade-steps = { $product } { $version } にはアップグレード手順がありません。
no-contributors = { $product } { $version } の貢献者は記録されていません。
no-breaking-changes = { $product } { $version } には破壊的変更がありません。
no-known-issues = { $product } { $version } には既知の問題がありません。
no-resolved-issues = { $product } { $version } で解決された既知の問題はありません。
no-advisories = セキュリティアドバイザリは記録されていません。
changes-no-earlier = { $has_title ->
    [yes] { $title }：{ $product } { $version } には、比較できる以前のリリースがありません。
   *[no] { $product } { $version } には、比較できる以前のリリースがありません。
}
changes-none = { $has_title ->
    [yes] { $title }：{ $product } { $version } からの変更はありません。
   *[no] サポート対象は { $product } { $version } から変わっていません。
}
changes-not-recorded = { $title }：{ $versions } については記録されていないため、比較できません。

## The changelog

title-entries = 変更履歴の項目
released-on = { $day } にリリースされました。
not-yet-released = まだリリースされていません。
date-not-recorded = リリース日は記録されていません。
changelog-see = { $release } のリリースノートを参照してください。
changelog-empty = { $has_component ->
    [yes] { $has_since ->
        [yes] { $product } { $version } 以降、{ $component } の変更履歴の項目はありません。
       *[no] { $component } の変更履歴の項目はありません。
    }
   *[no] { $has_since ->
        [yes] { $product } { $version } 以降、変更履歴の項目はありません。
       *[no] 変更履歴の項目はありません。
    }
}
changelog-left-out = これより前の { $count } 件のリリースの項目は、ここには表示されていません。
entry-credit = （{ $names }）
entry-of-component = { $name }：
entry-concerns = 対象は次のみ：{ $whom }
entry-affects = { $keys }（{ $title }）
contributors-thanks = これらの変更に貢献してくださった方々に感謝します：
script-filter = 変更履歴を絞り込む
script-filter-by = { $what ->
   *[component] コンポーネント
    [category] カテゴリ
    [tag] タグ
}
script-filter-all = すべて
script-filter-clear = すべて表示
script-filter-count = { $count ->
    [0] 該当する項目を含むリリースはありません。
   *[other] 該当する項目を含むリリースは { $count } 件です。
}

## What opens a release's page

summary-lead = アップグレードの前に：
summary-nothing = アップグレード手順も破壊的変更も記録されていません。
summary-stop = このリリースを飛ばすアップグレードは不可
summary-steps = 必要な手順 { $count } 件
summary-breaking = 破壊的変更 { $count } 件
summary-dropped = 一部のサポートが終了
summary-not-recorded = すべての変更が記録されているとは限りません
summary-entries = 変更履歴には { $count } 件の変更が記載されています。

## Known issues, breaking changes and advisories

breaking-in-changelog = 変更履歴に、{ $components } の破壊的変更が記載されています。
issues-in-changelog = 変更履歴に、{ $components } の既知の問題が記載されています。
issues-unconfirmed = 以前のリリースの次の問題が { $product } { $version } にもあるかどうかは、記録されていません：
issue-open = 未解決
change-breaking = { $version } での破壊的変更
change-announced = { $versions } で告知
change-upcoming = { $count ->
    [0] 予定：今後のリリースで適用
   *[other] 予定：{ $versions } で適用
}
change-takes-effect = { $count ->
    [0] 今後のリリースで適用
   *[other] { $versions } で適用
}
notice-affects = { $title }：{ $keys }
notice-severity = 深刻度：{ $severity }
severity = { $level ->
   *[low] 低
    [medium] 中
    [high] 高
    [critical] 緊急
}
notice-score = CVSS { $score }
advisory-affected = 影響あり
advisory-unknown = 影響の可能性あり
advisory-fixed-in = 修正リリース
advisory-shipped-in = 同梱先
advisory-in-product = { $product } 内
shipped-severity = 深刻度：{ $severity }
advisory-not-recorded = 記録なし
advisory-fix = { $count ->
    [0] 修正の記録なし
   *[other] { $is_open ->
        [yes] { $versions }（その後再発）
       *[no] { $versions }
    }
}
advisory-fix-withdrawn = { $versions } のみ（取り下げ済み）
advisory-unknown-meaning = 「影響の可能性あり」のリリースには、脆弱性もその修正も記録されていません。
advisory-earlier = 以前の系列（{ $versions }）に影響するかどうかは、記録されていません。
advisories-subscribe = これらのアドバイザリを購読する
advisories-feed = { $product } のセキュリティアドバイザリ
advisories-entry = { $has_ids ->
    [yes] { $title }（{ $ids }）
   *[no] { $title }
}

## The list of releases, and the lifecycle's table and timeline

column-product = 製品
column-latest = 最新リリース
column-date = 日付
column-stream = ストリーム
list-no-date = 記録なし
list-main-stream = メイン
badge-latest = 最新
badge-draft = 下書き
badge-withdrawn = 取り下げ済み
badge-downgrade = ダウングレード
badge-lts = LTS
lifecycle-line = 系列
lifecycle-first = 最初のリリース
lifecycle-newest = 最も新しいリリース
lifecycle-only-fixes = この日より後は修正のみ
lifecycle-end = ライフサイクル終了
lifecycle-extended = 延長サポート期限
lifecycle-no-date = 日付の記録なし
lifecycle-all-withdrawn = すべて取り下げ済み
lifecycle-not-stated = 明示なし
lifecycle-subscribe = これらの日付をカレンダーに追加する
calendar = { $product } のライフサイクル
calendar-event = { $event ->
   *[first-release] { $product } { $line }：最初のリリース
    [active-until] { $product } { $line }：この日より後は修正のみ
    [end-of-life] { $product } { $line }：ライフサイクル終了
    [extended-until] { $product } { $line }：延長サポートの最終日
}
chart = 上の表の系列を示すタイムライン
chart-line = { $is_lts ->
    [yes] { $line } { badge-lts }
   *[no] { $line }
}
chart-release = リリース
chart-active = 保守中
chart-fixes = 修正のみ
chart-extended = 延長サポート
chart-expected = 終了予定まで
chart-unknown = 終了時期は不明

## Widgets. An exported page has a link to the site in place of each.

widget-matrix = 対話型の互換性マトリックスを開く
widget-compare = 任意の 2 つのリリースを比較する
widget-lifecycle-timeline = これらの日付をタイムラインで見る
compare-without-script = 前のリリースからの変更点は、各リリースのリリースノートに記載されています。

## The PDF

pdf-contents = 目次

## Banners

banner-draft = 下書きです。
    .meaning = このページは未公開で、変更される可能性があります。
banner-release = { $standing ->
    [withdrawn] { $product } { $version } は取り下げられました。
    [older] { $product } { $version } は過去のリリースです。
    [stream] { $product } { $version } は { $stream } ストリームのリリースです。
   *[preview] { $product } { $version } はプレビューリリースです。
}
banner-latest = 最新リリースは { $release } です。
banner-correction = { $day } に訂正
applies-to = { $systems } が対象です。
newer-patch = { $version } には、より新しいパッチ { $patch } があります。
line-is-lts = { $line } は長期サポートの対象です。
line-only-fixes = { $day } より後、{ $line } には修正のみが提供されます。

## A key's history page

heading-timeline = タイムライン
heading-what-changed = 変更点
heading-issues = 問題
timeline-not-supported = サポート対象外
timeline-not-included = 同梱なし
timeline-not-recorded = 記録なし
history-no-change = 変更は記録されていません。
history-added = 追加されました。
history-added-at = バージョン { $version } として追加されました。
history-dropped = 対象から外れました。
history-version = バージョンは { $version } です。
history-see = { $link }を参照してください。
history-see-link = リリースノート

## `relbook notes`, `relbook diff` and the feed. $earlier is the version that a diff starts from.

heading-breaking = 破壊的変更
heading-upcoming = 今後の破壊的変更
heading-known = 既知の問題
heading-new-issues = 新たな既知の問題
heading-resolved = 解決済みの問題
heading-support-changes = サポートの変更
heading-changelog = 変更履歴
heading-changed-components = その他の変更（リリースノート全文に記載）
heading-contributors = 貢献者
heading-unconfirmed-changes = { $version } では記録されていない変更
heading-unconfirmed-issues = { $version } では記録されていない { $earlier } の問題
feed-released = { $product } { $version } は { $day } にリリースされました。
notes-in-full = リリースノートの全文は { $address } にあります。
correction = { $day } に訂正：
diff-title = { $product }：{ $earlier } から { $version } へ
diff-gap = 記録に欠落があります。{ $earlier } と { $version } には、記録された共通のリリースがないため、ここに記載されている以外にも変更がある可能性があります。
diff-summary = { $summary }。
diff-added = 追加：{ $name } { $version }
diff-dropped = 削除：{ $name } { $version }
diff-updated = { $is_renamed ->
    [yes] { $name }（旧称 { $old_name }）：{ $versions }
   *[no] { $name }：{ $versions }
}
diff-note = { $version } での注記：

## `relbook review`, which compares the sources before and after a change

review-title = この変更が読者に与える影響
review-nothing = データ、項目、告知、日付、ページ、アンカーのいずれにも変更はありません。
review-section = { $is_draft ->
    [yes] 下書きの変更
   *[no] 公開される内容の変更
}
review-release = { $product } { $version }
review-release-added = { $has_previous ->
    [yes] 新しいリリースです。ここでは、そのデータを { $previous } と比較しています。
   *[no] 新しいリリースです。
}
review-release-removed = このリリースは削除されます。
review-draft = { $is_draft ->
    [yes] このリリースは公開済みでしたが、下書きになります。
   *[no] このリリースは下書きでしたが、公開されます。
}
review-errors = 変更前または変更後にエラーがあるため、ここに記載の内容は正しくない可能性があります。
review-recorded = { $is_recorded ->
    [yes] 記録されるようになりました。
   *[no] 記録されなくなりました。
}
review-also = { $versions } にも同じ変更があります。
review-listed = 「{ $status }」として新たに記載：{ $facts }。
review-unlisted = 「{ $status }」としての記載を削除：{ $facts }。
review-change = { $change ->
    [set] { $has_facts ->
        [yes] { $facts } について、{ $field } が「{ $new }」になりました。
       *[no] { $field } が「{ $new }」になりました。
    }
    [unset] { $has_facts ->
        [yes] { $facts } について、{ $field } が「{ $old }」ではなくなりました。
       *[no] { $field } が「{ $old }」ではなくなりました。
    }
   *[changed] { $has_facts ->
        [yes] { $facts } について、{ $field } が「{ $old }」から「{ $new }」に変更されました。
       *[no] { $field } が「{ $old }」から「{ $new }」に変更されました。
    }
}
review-field = { $field }：{ $value }
review-flag = { $is_set ->
    [yes] はい
   *[no] いいえ
}
review-key = { $key ->
    [date] 日付
    [previous] 前のリリース
    [includes] 含まれるリリース
    [not-recorded] 記録されていないもの
    [stream] ストリーム
    [prerelease] プレリリース
    [withdrawn] 取り下げ
    [stop] 経由必須
    [meta] メタデータ
    [status] ステータス
    [note] 注記
    [links] リンク
    [default-version] デフォルトのバージョン
    [renamed-from] 旧称
    [title] タイトル
    [text] 本文
    [refs] 参照
    [by] クレジット
    [tags] タグ
    [affects] 影響範囲
    [url] リンク
    [found] 最初に影響を受けるリリース
    [fixed] 修正リリース
    [announced] 告知するリリース
    [effective] 適用されるリリース
    [resolution] 解決内容
    [severity] 深刻度
    [score] スコア
    [cve] CVE
    [ghsa] GHSA
    [cvss] CVSS
    [lts] 長期サポート
    [expected] リリース予定
    [active-until] フルサポート終了
    [end-of-life] ライフサイクル終了
    [extended-until] 延長サポート終了
   *[other] { $key }
}
review-thing = { $state ->
    [added] 新規：{ $name }
    [removed] 削除：{ $name }
   *[changed] 編集：{ $name }
}
review-entry = { $text }（{ $component }、{ $category }）
review-notice = { $title }（{ $id }）
review-corrections = 訂正
review-lifecycle = ライフサイクル
review-unreleased = 未リリースの項目
review-pages = ページ
review-page = { $state ->
    [added] ページ { $path } が追加されました。
    [redirected] ページ { $path } は別のページに転送されるようになりました。
   *[removed] ページ { $path } が削除されました。
}
review-anchors = { $is_new ->
    [yes] { $path } にアンカーが { $count } 件追加されました：
   *[no] { $path } からアンカーが { $count } 件削除されました：
}
review-more = … ほか { $count } 件（JSON 形式のレビューに記載）。
review-cut = 残りはコメントに収まりません。JSON 形式のレビューにすべて記載されています。

## The frame of a page

layout-skip = 本文へスキップ
layout-skip-to-contents = 「このページの内容」へスキップ
layout-contents = このページの内容
layout-previous = 前へ
layout-next = 次へ
layout-edit = このページを編集
layout-feed = リリースフィード
layout-credit = relbook で作成
layout-language = 言語
layout-menu = メニュー
layout-dark = ダークモード
layout-site = サイト
layout-breadcrumbs = パンくずリスト
layout-pager = 前後のページ
layout-links = リンク
layout-announcement = お知らせ
badge-older = 過去
badge-preview = プレビュー
picker-newer-patch = 新しいパッチ：{ $version }
picker-end = ライフサイクル終了：{ $end }
release-line-no-date = 日付の記録なし
release-line-draft = 未リリース
release-line-reading-time = 約 { $minutes } 分で読めます
release-line-systems = 対象：{ $systems }
not-found-title = ページが見つかりません
not-found-text = アドレスが間違っているか、ページが移動した可能性があります。
not-found-latest = 最新リリース：{ $version }
search-supported = サポート対象 { $title }
redirect-title = リダイレクト中
redirect-text = このページは { $link } に移動しました。

## What scripts add to any page. Every page loads the messages whose ids start with script-.

script-copy = コピー
script-copied = コピーしました
script-close = 閉じる
script-today = 今日
script-stage = { $stage ->
   *[maintained] 現在保守中
    [fixes] 現在は修正のみ
    [extended] 現在延長サポート中
    [ended] 終了
}
script-search = 検索
script-search-hint = 単語、バージョン、または識別子の一部を入力してください。
script-search-failed = 検索機能を読み込めませんでした。
script-search-no-index = 検索インデックスを読み込めませんでした。
script-search-results = 検索結果
script-search-more = さらに表示
script-no-match = 「{ $typed }」に一致するものはありません。
script-search-count = { $has_more ->
    [yes] 最初の { script-search-number }
   *[no] { script-search-number }
}
script-search-corrected = { $has_more ->
    [yes] 「{ $terms }」の最初の { script-search-number }
   *[no] 「{ $terms }」の { script-search-number }
}
script-search-number = { $count } 件の結果

## The fields of the matrix and the upgrade guide

field-from = 移行元
field-to = 移行先
field-swap = 入れ替え
field-system = お使いのシステム
field-hint = 名前の一部を入力
field-any = 指定なし
field-any-of-kind = { $kind }（バージョン指定なし）
field-components = お使いのコンポーネント：{ $names }
field-all-components = すべて

## What the matrix and the upgrade guide share

answer-failed = 読み込めませんでした。ページを再読み込みして、もう一度お試しください。
answer-no-release = { $name } というリリースはありません。
answer-unknown = 「{ $name }」はどのリリースにも記載されていません。結果はこの条件では絞り込まれていません。
fold-loading = 読み込み中…
fold-open-all = すべて展開
fold-not-loaded = 読み込まれていない内容があります。印刷する前に「すべて展開」を選択してください。
fold-others = { $what ->
   *[changes] お使いのシステムに関係しない変更 { $count } 件
    [breaking] お使いのシステムに関係しない破壊的変更 { $count } 件
    [versions] お使いのシステムに関係しないバージョン変更 { $count } 件
    [steps] お使いのシステムに関係しない手順 { $count } 件
    [components] お使いのシステムに関係しないコンポーネント { $count } 件
    [issues] お使いのシステムに関係しない問題 { $count } 件
}

## The matrix. $key is the reader's choice, such as a GPU, and $title its dataset's.

matrix-instead = 代わりに { $product } { $version } を表示しています。
matrix-interrupted = その間の一部のリリースには記載されていません。
matrix-not-supported = サポート対象外：{ $product } { $version } では、{ $key } 向けのものがここに 1 つも記載されていません。
matrix-not-listed = 記載なし：{ $product } { $version } では、ここに { $key } についての言及がありません。
matrix-issues = 未解決の問題
matrix-no-issue = { $key } を対象に挙げている未解決の問題はありません。
matrix-general-issues = { $title } の指定がない問題（{ $count } 件）

## The upgrade guide, which goes from the release $earlier to the release $version

guide-choose = 異なる 2 つのリリースを選択してください。
guide-title = { $product } { $earlier } から { $version } への移行です。
guide-route = { $kind ->
   *[upgrade] このアップグレードは { guide-releases }にまたがります。
    [back] { guide-releases }をさかのぼります。
    [branch] { guide-releases }にまたがります。{ $earlier } は別のブランチにあるため、{ $version } には { $others } の変更が含まれていない可能性があります。
}
guide-releases = { $count } 件のリリース
guide-highlights = { guide-releases }のハイライト
guide-support = サポート
guide-components = コンポーネントのバージョン
guide-entries = コンポーネント別の変更
guide-open-issues = { $version } で未解決の問題
guide-none = ありません。
guide-none-recorded = 記録されているものはありません。
guide-no-changes = 変更はありません。
guide-no-changes-for-you = お使いのシステムに関する変更はありません。
guide-dropped = 削除
guide-moved = 「{ $title }」に移動
guide-earlier = 以前の変更を表示（残り { guide-releases }）
guide-repeats = これらのリリースの項目は、上に記載されているものか、移行元と移行先の両方に含まれるものだけです。
