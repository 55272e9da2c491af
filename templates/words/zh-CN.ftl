### Simplified Chinese, model-translated from en.ftl. It has not been reviewed by a native speaker.
###
### To reword a message, write it under the same id in your site's templates/words/zh-CN.ftl.

## Dates

date = { $year }年{ $month }月{ $day }日
date-month = { $year }年{ $month }月

## Lists

list-separator = { $has_commas ->
    [yes] ；
   *[no] 、
}
list-and = { $has_commas ->
    [yes] { $others }；以及 { $last }
   *[no] { $others } 和 { $last }
}
list-or = { $has_commas ->
    [yes] { $others }；或 { $last }
   *[no] { $others } 或 { $last }
}

## The built-in statuses, categories and columns

status-supported = 支持
    .meaning = 完全支持。
status-preview = 预览
    .meaning = 可在获得完全支持之前试用。
status-deprecated = 已弃用
    .meaning = 仍受支持，但计划停止支持。
status-partial = 部分支持
    .meaning = 在其注释所述的范围内受支持。
status-unsupported = 不支持
    .meaning = 不支持。

category-highlights = 亮点
category-upgrade = 升级前须知
category-breaking = 破坏性变更
category-added = 新增
category-changed = 变更
category-deprecated = 已弃用
category-removed = 移除
category-optimized = 优化
category-fixed = 已解决的问题
category-security = 安全
category-known-issues = 已知问题
category-upcoming = 即将进行的变更

dataset-components = 组件
column-component = 组件
column-version = 版本号
column-release = 版本
column-status = 状态
tab-other = 其他

## Facts and keys within a sentence

fact-with-status = { $fact }（{ $status }）
fact-for-system = { $fact }（适用于 { $system }）
key-with-setting = { $key } 搭配 { $setting }
no-value = 无
naming-all-others = 其他所有项
naming-values = { $heading } { $values }
naming-with = { $keys }（搭配 { $values }）
count-of-keys = { $title }（{ $shares }）
count-of-facts = { $count } 种配置
count-in-row = 此行所代表的 { $whole } 项中的 { $count } 项
share = { $size ->
    [single] 1 项
    [all] 全部 { $whole } 项
   *[some] { $whole } 项中的 { $part } 项
}
share-of-group = { $size ->
    [single] 1 项 { $group }
    [all] 全部 { $whole } 项 { $group }
   *[some] { $whole } 项 { $group } 中的 { $part } 项
}
share-of-others = 其他 { $part } 项

## What changed between two releases

support-added = { $holds ->
    [on] { $product } { $version } 在 { $subjects } 上新增对 { $things } 的支持。
   *[everywhere] { $product } { $version } 新增对 { $things } 的支持。
}
support-dropped = { $holds ->
    [on] { $product } { $version } 在 { $subjects } 上不再支持 { $things }。
   *[everywhere] { $product } { $version } 不再支持 { $things }。
}
components-added = { $product } { $version } 新增了 { $things }。
components-dropped = { $product } { $version } 移除了 { $things }。
component-moved = { $name } 已移动：{ $product } { $version } 将其列在“{ $title }”下。
version-replaced = { $holds ->
    [on] 在 { $subjects } 上，{ $new } 取代了 { $old }。
   *[everywhere] { $new } 取代了 { $old }。
}
minimum-raised = { $holds ->
    [on] { $is_named ->
       *[yes] 在 { $subjects } 上，{ $name } 的最低版本从 { $old } 提高到 { $new }。
        [no] 在 { $subjects } 上，最低版本从 { $old } 提高到 { $new }。
    }
   *[everywhere] { $is_named ->
       *[yes] { $name } 的最低版本从 { $old } 提高到 { $new }。
        [no] 最低版本从 { $old } 提高到 { $new }。
    }
}
minimum-lowered = { $holds ->
    [on] { $is_named ->
       *[yes] 在 { $subjects } 上，{ $name } 的最低版本从 { $old } 降低到 { $new }。
        [no] 在 { $subjects } 上，最低版本从 { $old } 降低到 { $new }。
    }
   *[everywhere] { $is_named ->
       *[yes] { $name } 的最低版本从 { $old } 降低到 { $new }。
        [no] 最低版本从 { $old } 降低到 { $new }。
    }
}
minimum-narrowed = { $holds ->
    [on] 在 { $subjects } 上，对 { $old } 的支持范围缩小为 { $versions }。
   *[everywhere] 对 { $old } 的支持范围缩小为 { $versions }。
}
minimum-exception = { $holds ->
    [on] { $fact } 是例外，在 { $subjects } 上不受支持。
   *[everywhere] { $fact } 是例外，不受支持。
}
key-renamed = { $old } 更名为 { $new }。
key-respelled = { $old } 现写作 { $new }。
value-changed = { $holds ->
    [for] 对于 { $facts }，{ $heading } 从 { $old } 变为 { $new }。
    [on] 在 { $subjects } 上，{ $heading } 从 { $old } 变为 { $new }。
    [for-on] 对于 { $subjects } 上的 { $facts }，{ $heading } 从 { $old } 变为 { $new }。
   *[everywhere] { $heading } 从 { $old } 变为 { $new }。
}
value-gained = { $holds ->
    [for] 对于 { $facts }，{ $heading } 新增了 { $new }。
    [on] 在 { $subjects } 上，{ $heading } 新增了 { $new }。
    [for-on] 对于 { $subjects } 上的 { $facts }，{ $heading } 新增了 { $new }。
   *[everywhere] { $heading } 新增了 { $new }。
}
value-lost = { $holds ->
    [for] 对于 { $facts }，{ $heading } 移除了 { $old }。
    [on] 在 { $subjects } 上，{ $heading } 移除了 { $old }。
    [for-on] 对于 { $subjects } 上的 { $facts }，{ $heading } 移除了 { $old }。
   *[everywhere] { $heading } 移除了 { $old }。
}
value-gained-and-lost = { $holds ->
    [for] 对于 { $facts }，{ $heading } 新增了 { $new }，并移除了 { $old }。
    [on] 在 { $subjects } 上，{ $heading } 新增了 { $new }，并移除了 { $old }。
    [for-on] 对于 { $subjects } 上的 { $facts }，{ $heading } 新增了 { $new }，并移除了 { $old }。
   *[everywhere] { $heading } 新增了 { $new }，并移除了 { $old }。
}
status-changed = { $holds ->
    [for] { $facts } 的状态从“{ $old }”变为“{ $new }”。
    [on] 在 { $subjects } 上，状态从“{ $old }”变为“{ $new }”。
    [for-on] 在 { $subjects } 上，{ $facts } 的状态从“{ $old }”变为“{ $new }”。
   *[everywhere] 状态从“{ $old }”变为“{ $new }”。
}
summary-of-support = { $added ->
    [0] 无新增
   *[other] 新增 { $added } 项
}，{ $dropped ->
    [0] 无移除
   *[other] 移除 { $dropped } 项
}，{ $changed ->
    [0] 共 { $all } 项
   *[other] 变更 { $changed } 项，共 { $all } 项
}
summary-of-components = { $added ->
    [0] 无新增
   *[other] 新增 { $added } 项
}，{ $updated ->
    [0] 无更新
   *[other] 更新 { $updated } 项
}，{ $downgraded ->
    [0] 未变
   *[other] 降级 { $downgraded } 项，未变
} { $unchanged ->
    [0] 0
   *[other] { $unchanged }
} { $dropped ->
    [0] 项
   *[other] 项，移除 { $dropped } 项
}

## When something held

stay-listed = { $span ->
    [new] 在 { $first } 中首次列出。
    [once] 仅在 { $first } 中列出。
    [still] 在 { $first } 中首次列出，在 { $last } 中仍然列出。
   *[ended] 在 { $first } 中首次列出，在 { $last } 中最后一次列出。
}
stay-recorded = { $span ->
    [new] 在 { $first } 中首次记录。
    [once] 仅在 { $first } 中列出。
    [still] 在 { $first } 中首次记录，在 { $last } 中仍然列出。
   *[ended] 在 { $first } 中首次记录，在 { $last } 中最后一次记录。
}
stay-in-doubt = { $lacking ->
    [earlier] 更早的版本并非都有记录。
    [later] 之后的版本并非都有记录。
   *[other] 其他版本并非都有记录。
}
stay-with-status = 就此状态而言：{ $stay }
stay-of-some = { $some ->
    [ended] 其中一部分结束得更早。
    [began] 其中一部分始于 { $versions }。
   *[either] 其中一部分开始得更晚或结束得更早。
}
grid-detail-of = { $label }：
only-on = 仅限 { $subjects }。
grid-last-listed = 在 { $version } 中最后一次列出。
grid-dropped = { $key } 不再受支持。最后一个支持它的版本是 { $product } { $version }。
issue-story = { $event ->
   *[found] 在 { $versions } 中发现
    [fixed] 在 { $versions } 中修复
    [found-again] 在 { $versions } 中再次发现
    [fixed-again] 在 { $versions } 中再次修复
    [open] 在 { $versions } 中未解决
}
releases-from-to = { $first } 至 { $last }
version-withdrawn = { $version }（已撤回）

## The end of a line of releases. $when is a day, a month, another line or a number, as $kind says.

later-line = { $when ->
    [1] 下一个版本系列
    [2] 其后第二个版本系列
    [3] 其后第三个版本系列
    [4] 其后第四个版本系列
   *[other] 其后第 { $when } 个版本系列
}
months-after = { $when ->
    [1] 首个版本发布后一个月
   *[other] 首个版本发布后 { $when } 个月
}
days-after = { $when ->
    [1] 首个版本发布后一天
   *[other] 首个版本发布后 { $when } 天
}
line-ends = { $kind ->
   *[day] { $line } 的生命周期终止日期为 { $when }。
    [with] { $line } 的生命周期终止日期为 { $when } 发布之日。
    [with-later] { $line } 的生命周期终止日期为{ later-line }发布之日。
    [months-after] { $line } 的生命周期终止日期为其{ months-after }。
    [days-after] { $line } 的生命周期终止日期为其{ days-after }。
    [ended-with] { $line } 的生命周期已在 { $when } 发布时终止。
    [ended] { $line } 的生命周期已终止，具体日期未记录。
    [expected-in] { $line } 的生命周期预计于 { $when } 终止。
    [expected-on] { $line } 的生命周期预计于 { $when } 终止。
    [was-expected-in] { $line } 的生命周期原预计于 { $when } 终止。
    [was-expected-on] { $line } 的生命周期原预计于 { $when } 终止。
}
line-extended = { $kind ->
   *[day] { $line } 的延长支持持续到 { $when }。
    [with] { $line } 的延长支持持续到 { $when } 发布为止。
    [with-later] { $line } 的延长支持持续到{ later-line }发布为止。
    [months-after] { $line } 的延长支持持续到其{ months-after }。
    [days-after] { $line } 的延长支持持续到其{ days-after }。
    [ended-with] { $line } 的延长支持已在 { $when } 发布时结束。
    [ended] { $line } 的延长支持已结束，具体日期未记录。
    [expected-in] { $line } 的延长支持预计于 { $when } 结束。
    [expected-on] { $line } 的延长支持预计于 { $when } 结束。
    [was-expected-in] { $line } 的延长支持原预计于 { $when } 结束。
    [was-expected-on] { $line } 的延长支持原预计于 { $when } 结束。
}
line-end = { $kind ->
   *[day] { $when }
    [with] { $when } 发布之日
    [with-later] { later-line }发布之日
    [months-after] { months-after }
    [days-after] { days-after }
    [ended-with] 已在 { $when } 发布时到期
    [ended] 已到期，日期未记录
    [expected-in] 预计 { $when }
    [expected-on] 预计 { $when }
    [was-expected-in] 原预计 { $when }
    [was-expected-on] 原预计 { $when }
}

## Whether a reader's $system is supported. $status is the label of a site's own status.

verdict = { $standing ->
   *[supported] { $product } { $version } 支持 { $system }。
    [still-supported] { $product } { $version } 仍支持 { $system }。
    [preview] { $system } 在 { $product } { $version } 中处于预览阶段。
    [deprecated] { $system } 在 { $product } { $version } 中已弃用。
    [partial] { $product } { $version } 部分支持 { $system }。
    [supported-as] { $product } { $version } 支持 { $system }（{ $status }）。
    [unsupported] { $product } { $version } 不支持 { $system }。
    [unsupported-as] { $product } { $version } 不支持 { $system }（{ $status }）。
    [dropped] { $product } { $version } 不再支持 { $system }。
    [not-listed] { $product } { $version } 未列出 { $system }。这并不表示不支持。
    [not-recorded] { $product } { $version } 未记录 { $system }。这并不表示不支持。
}
verdict-of-part = { $standing ->
   *[supported] { $system } 本身受支持。
    [preview] { $system } 本身处于预览阶段。
    [deprecated] { $system } 本身已弃用。
    [partial] { $system } 本身受部分支持。
    [supported-as] { $system } 本身受支持（{ $status }）。
}
verdict-other-name = { $product } { $version } 将其称为 { $name }。
newest-release = { $is_certain ->
   *[yes] 支持 { $system } 的最新版本是 { $product } { $version }。
    [no] 据记录，支持 { $system } 的最新版本是 { $product } { $version }。
}
no-newest-release = { $is_certain ->
   *[yes] 没有常规版本支持 { $system }。
    [no] 没有记录表明有常规版本支持 { $system }。
}

## What `relbook supports` lists below its verdict. $title is a dataset's.

supports-listed = { $title }：{ $facts }。
supports-nothing = { $title }：未列出任何内容。
supports-not-recorded = { $title }：未记录。
supports-issues = { $count ->
    [0] 没有与之相关的未解决问题。
   *[other] 有 { $count } 个与之相关的未解决问题：
}
supports-issues-not-recorded = 其已知问题并非都有记录。

## The steps that open the upgrade guide. $title is a dataset's, and $version the release to go to.

steps-lead = { $is_upgrade ->
   *[yes] 升级之前：
    [no] 回退之前：
}
steps-none = 无需事先做任何更改。已检查：{ $titles }。
step-move = { $has_instead ->
   *[yes] { $title }：请先从 { $setting } 迁出。{ $version } 列出了 { $instead }。
    [no] { $title }：{ $version } 未列出 { $setting } 的替代项。
}
step-replace = { $is_certain ->
    [yes] { $title }：{ $version } 不再支持 { $dropped }。请先更换：该版本列出了 { $instead }。
   *[no] { $title }：{ $version } 不再支持 { $dropped }。如有使用，请先更换：该版本列出了 { $instead }。
}
step-drop = { $title }：{ $version } 不再支持 { $dropped }，且未列出替代项。
step-change = { $is_certain ->
    [yes] { $title }：{ $heading } 从 { $old } 变为 { $new }。
   *[no] { $title }：如果您使用 { $facts }，{ $heading } 将从 { $old } 变为 { $new }。
}
step-needs = { $title }：{ $version } 列出了 { $facts }。请据此核对您的环境。
step-none-listed = { $title }：{ $version } 未记录适用于 { $system } 的项。
step-component = { $product } { $version } 不包含 { $name }。
step-path = { $count ->
    [1] 请先安装 { $product } { $versions }。
   *[other] 请先依次安装 { $product } { $versions }。
}
step-unsupported-on-the-way = 途经的 { $product } { $version } 不支持 { $system }。
step-entries = 有 { $count } 个升级步骤与您相关。
step-breaking = 有 { $count } 项破坏性变更与您相关。
step-not-checked = 由于两个版本中至少有一个没有记录，以下各项未作比较：{ $titles }。
step-breaking-not-checked = 途经版本的破坏性变更并非都有记录。

## The releases to install in turn. Each sentence after the lead is about the step to one of them.

path-heading = 升级路径
path-lead = 此升级无法一步完成。请依次安装以下版本：
path-stop = 任何升级都不得跳过 { $product } { $version }。
path-max-step = 每次升级最多跨越 { $count } 个版本系列。
path-component-stop = 它包含在进入任何后续版本系列之前必须运行的 { $name } 版本：{ $version } 或其后续补丁。
path-stop-not-shipped = 在进入任何后续版本系列之前，{ $name } 必须运行 { $version } 或其后续补丁。途经的版本均不包含它。
path-stop-not-checked = 在进入任何后续版本系列之前，{ $name } 必须运行 { $version } 或其后续补丁。记录未表明此升级是否会跳过它。
path-withdrawn = { $product } { $version } 已撤回，且升级途中没有其他版本可以代替它。
path-downgrade = 这会将 { $name } 从 { $old } 降级到 { $new }。
llms-pages = 页面

## The titles of admonitions

admonition-note = 备注
admonition-tip = 技巧
admonition-hint = 提示
admonition-important = 重要
admonition-attention = 注意
admonition-caution = 小心
admonition-warning = 警告
admonition-danger = 危险
admonition-error = 错误
admonition-seealso = 另请参阅
admonition-versionadded = 在 { $version } 版本中新增
admonition-versionchanged = 在 { $version } 版本中变更
admonition-versionremoved = 在 { $version } 版本中移除
admonition-deprecated = 自 { $version } 版本起已弃用

## Labels within a page. Most are for screen readers.

heading-link = 本节的链接
footnote = 脚注 { $number }
footnote-back = 返回正文
task = { $is_done ->
    [yes] 已完成
   *[no] 未完成
}
details = 详情
    .in-brackets = 详情
unnamed-link = 链接
show-all = 显示全部 { $count } 项

## Tables and grids

legend = 图例
table-note = 注释 { $number }
note-on = 在 { $subjects } 上：
history-of = { $name } 的历史
version-default = （默认）
component-was = （原名 { $old }）
mark-new = 新增
    .label = 此版本新增
mark-partly-new = 新增：{ $names }
mark-changed = 已变更
    .label = 已变更
    .meaning = 与上一个版本不同
sign-yes = 支持
    .meaning = 支持
sign-some = 仅限部分
    .meaning = 仅限该行或该列所代表的部分项
sign-no = 不支持
    .meaning = 不支持
sign-not-listed = 未列出
    .meaning = 未列出，但并不表示不支持
sign-not-recorded = 未记录
    .meaning = 此版本未记录
grid-not-given = 未指定
components-removed = 不再包含：{ $components }。

## What a directive says when it has nothing to show. $title names a dataset or a list.

no-release = 尚未发布任何版本。
part-not-recorded = { $has_some ->
    [yes] { $title }：{ $product } { $version } 未记录此项，因此本列表可能不完整。
   *[no] { $title }：{ $product } { $version } 未记录此项。
}
title-not-recorded = { $title }：{ $versions } 未记录此项。
not-recorded-for = { $versions } 未记录此项。
table-empty = { $title }：{ $product } { $version } 未列出任何内容。
grid-not-recorded = { $title }：这些版本未记录此项。
grid-empty = { $title }：此处未列出任何内容。
matrix-not-recorded = { $title }：所有版本均未记录此项。
compare-too-few = 发布两个版本之后才能进行比较。
no-components = { $product } { $version } 未列出任何组件。
no-entries = { $product } { $version } 没有变更日志条目。
no-highlights = { $product } { $version } 没有亮点条目。
no-upgrade-steps = { $product } { $version } 没有升级步骤。
no-contributors = { $product } { $version } 未记录贡献者。
no-breaking-changes = { $product } { $version } 没有破坏性变更。
no-known-issues = { $product } { $version } 没有已知问题。
no-resolved-issues = { $product } { $version } 未解决任何已知问题。
no-advisories = 未记录任何安全公告。
changes-no-earlier = { $has_title ->
    [yes] { $title }：{ $product } { $version } 没有可供比较的更早版本。
   *[no] { $product } { $version } 没有可供比较的更早版本。
}
changes-none = { $has_title ->
    [yes] { $title }：自 { $product } { $version } 以来没有变更。
   *[no] 自 { $product } { $version } 以来，支持情况没有变化。
}
changes-not-recorded = { $title }：{ $versions } 未记录此项，因此无法比较。

## The changelog

title-entries = 变更日志条目
released-on = 发布于 { $day }。
not-yet-released = 尚未发布。
date-not-recorded = 发布日期未记录。
changelog-see = 请参阅 { $release } 的发行说明。
changelog-empty = { $has_component ->
    [yes] { $has_since ->
        [yes] 自 { $product } { $version } 以来，没有 { $component } 的变更日志条目。
       *[no] 没有 { $component } 的变更日志条目。
    }
   *[no] { $has_since ->
        [yes] 自 { $product } { $version } 以来，没有变更日志条目。
       *[no] 没有变更日志条目。
    }
}
changelog-left-out = 此处未显示 { $count } 个更早版本的条目。
entry-credit = （{ $names }）
entry-of-component = { $name }：
entry-concerns = 仅适用于：{ $whom }
entry-affects = { $keys }（{ $title }）
contributors-thanks = 感谢做出这些变更的贡献者：
script-filter = 筛选变更日志
script-filter-by = { $what ->
   *[component] 组件
    [category] 类别
    [tag] 标签
}
script-filter-all = 全部
script-filter-clear = 显示全部
script-filter-count = { $count ->
    [0] 没有版本包含此类条目。
   *[other] 有 { $count } 个版本包含此类条目。
}

## What opens a release's page

summary-lead = 升级之前：
summary-nothing = 未记录任何升级步骤或破坏性变更。
summary-stop = 任何升级都不得跳过此版本
summary-steps = 需执行 { $count } 个步骤
summary-breaking = { $count } 项破坏性变更
summary-dropped = 部分项目不再支持
summary-not-recorded = 并非所有变更都有记录
summary-entries = 变更日志中列出了 { $count } 项变更。

## Known issues, breaking changes and advisories

breaking-in-changelog = 变更日志列出了 { $components } 的破坏性变更。
issues-in-changelog = 变更日志列出了 { $components } 的已知问题。
issues-unconfirmed = 未记录 { $product } { $version } 是否存在更早版本中的以下问题：
issue-open = 未解决
change-breaking = { $version } 中的破坏性变更
change-announced = 在 { $versions } 中宣布
change-upcoming = { $count ->
    [0] 即将进行：在后续版本中生效
   *[other] 即将进行：在 { $versions } 中生效
}
change-takes-effect = { $count ->
    [0] 在后续版本中生效
   *[other] 在 { $versions } 中生效
}
notice-affects = { $title }：{ $keys }
notice-severity = 严重程度：{ $severity }
severity = { $level ->
   *[low] 低危
    [medium] 中危
    [high] 高危
    [critical] 严重
}
notice-score = CVSS { $score }
advisory-affected = 受影响
advisory-unknown = 可能受影响
advisory-fixed-in = 修复版本
advisory-shipped-in = 包含于
advisory-in-product = 在 { $product } 中
shipped-severity = 严重程度：{ $severity }
advisory-not-recorded = 未记录
advisory-fix = { $count ->
    [0] 未记录修复
   *[other] { $is_open ->
        [yes] { $versions }，但之后再次出现
       *[no] { $versions }
    }
}
advisory-fix-withdrawn = 仅 { $versions }（已撤回）
advisory-unknown-meaning = 对于可能受影响的版本，记录中既未显示该漏洞，也未显示其修复。
advisory-earlier = 未记录是否影响更早的版本系列（{ $versions }）。
advisories-subscribe = 订阅这些安全公告
advisories-feed = { $product } 安全公告
advisories-entry = { $has_ids ->
    [yes] { $title }（{ $ids }）
   *[no] { $title }
}

## The list of releases, and the lifecycle's table and timeline

column-product = 产品
column-latest = 最新版本
column-date = 日期
column-stream = 渠道
list-no-date = 未记录
list-main-stream = 主渠道
badge-latest = 最新
badge-draft = 草稿
badge-withdrawn = 已撤回
badge-downgrade = 降级
badge-lts = LTS
lifecycle-line = 版本系列
lifecycle-first = 首个版本
lifecycle-newest = 最新版本
lifecycle-only-fixes = 此后仅提供修复
lifecycle-end = 生命周期终止
lifecycle-extended = 延长支持截至
lifecycle-no-date = 日期未记录
lifecycle-all-withdrawn = 全部已撤回
lifecycle-not-stated = 未说明
lifecycle-subscribe = 将这些日期添加到您的日历
calendar = { $product } 的生命周期
calendar-event = { $event ->
   *[first-release] { $product } { $line }：首个版本
    [active-until] { $product } { $line }：此日之后仅提供修复
    [end-of-life] { $product } { $line }：生命周期终止
    [extended-until] { $product } { $line }：延长支持的最后一天
}
chart = 上表中各版本系列的时间线
chart-line = { $is_lts ->
    [yes] { $line } { badge-lts }
   *[no] { $line }
}
chart-release = 一个版本
chart-active = 维护中
chart-fixes = 仅提供修复
chart-extended = 延长支持
chart-expected = 直至预计终止时间
chart-unknown = 终止时间未知

## Widgets. An exported page has a link to the site in place of each.

widget-matrix = 打开交互式兼容性矩阵
widget-compare = 比较任意两个版本
widget-lifecycle-timeline = 在时间线上查看这些日期
compare-without-script = 每个版本的发行说明都介绍了自上一个版本以来的变更。

## The PDF

pdf-contents = 目录

## Banners

banner-draft = 草稿。
    .meaning = 此页面尚未发布，内容可能会更改。
banner-release = { $standing ->
    [withdrawn] { $product } { $version } 已撤回。
    [older] { $product } { $version } 是较旧的版本。
    [stream] { $product } { $version } 属于 { $stream } 渠道。
   *[preview] { $product } { $version } 是预览版本。
}
banner-latest = 最新版本是 { $release }。
banner-correction = 更正于 { $day }
applies-to = 适用于 { $systems }。
newer-patch = { $version } 有更新的补丁 { $patch }。
line-is-lts = { $line } 享有长期支持。
line-only-fixes = { $day } 之后，{ $line } 仅提供修复。

## A key's history page

heading-timeline = 时间线
heading-what-changed = 变更内容
heading-issues = 问题
timeline-not-supported = 不支持
timeline-not-included = 未包含
timeline-not-recorded = 未记录
history-no-change = 未记录任何变更。
history-added = 已新增。
history-added-at = 已新增，版本号为 { $version }。
history-dropped = 已移除。
history-version = 版本号为 { $version }。
history-see = 请参阅{ $link }。
history-see-link = 该版本的发行说明

## `relbook notes`, `relbook diff` and the feed. $earlier is the version that a diff starts from.

heading-breaking = 破坏性变更
heading-upcoming = 即将进行的破坏性变更
heading-known = 已知问题
heading-new-issues = 新的已知问题
heading-resolved = 已解决的问题
heading-support-changes = 支持变更
heading-changelog = 变更日志
heading-changed-components = 更多变更，见完整的发行说明
heading-contributors = 贡献者
heading-unconfirmed-changes = { $version } 中未记录的变更
heading-unconfirmed-issues = { $earlier } 中存在但 { $version } 中未记录的问题
feed-released = { $product } { $version } 已于 { $day } 发布。
notes-in-full = 完整的发行说明见 { $address }。
correction = 更正于 { $day }：
diff-title = { $product }：从 { $earlier } 到 { $version }
diff-gap = 记录存在缺口：{ $earlier } 和 { $version } 没有已记录的共同版本，因此实际变更可能多于此处列出的内容。
diff-summary = { $summary }。
diff-added = 新增：{ $name } { $version }
diff-dropped = 移除：{ $name } { $version }
diff-updated = { $is_renamed ->
    [yes] { $name }（原名 { $old_name }）：{ $versions }
   *[no] { $name }：{ $versions }
}
diff-note = 其在 { $version } 中的注释：

## `relbook review`, which compares the sources before and after a change

review-title = 此变更对读者的影响
review-nothing = 数据、条目、通告、日期、页面和锚点均无变化。
review-section = { $is_draft ->
    [yes] 草稿中的变更
   *[no] 已发布内容中的变更
}
review-release = { $product } { $version }
review-release-added = { $has_previous ->
    [yes] 这是新版本。此处将其数据与 { $previous } 进行比较。
   *[no] 这是新版本。
}
review-release-removed = 此版本被移除。
review-draft = { $is_draft ->
    [yes] 此版本原已发布，现改为草稿。
   *[no] 此版本原为草稿，现已发布。
}
review-errors = 变更前或变更后此处存在错误，因此所列内容可能有误。
review-recorded = { $is_recorded ->
    [yes] 此项现已记录。
   *[no] 此项不再有记录。
}
review-also = { $versions } 中也有相同的变更。
review-listed = 现列为“{ $status }”：{ $facts }。
review-unlisted = 不再列为“{ $status }”：{ $facts }。
review-change = { $change ->
    [set] { $has_facts ->
        [yes] 对于 { $facts }，{ $field } 现为“{ $new }”。
       *[no] { $field } 现为“{ $new }”。
    }
    [unset] { $has_facts ->
        [yes] 对于 { $facts }，{ $field } 不再是“{ $old }”。
       *[no] { $field } 不再是“{ $old }”。
    }
   *[changed] { $has_facts ->
        [yes] 对于 { $facts }，{ $field } 从“{ $old }”变为“{ $new }”。
       *[no] { $field } 从“{ $old }”变为“{ $new }”。
    }
}
review-field = { $field }：{ $value }
review-flag = { $is_set ->
    [yes] 是
   *[no] 否
}
review-key = { $key ->
    [date] 日期
    [previous] 上一个版本
    [includes] 包含的版本
    [not-recorded] 未记录的内容
    [stream] 渠道
    [prerelease] 预发布
    [withdrawn] 撤回
    [stop] 必经版本
    [meta] 元数据
    [status] 状态
    [note] 注释
    [links] 链接
    [default-version] 默认版本
    [renamed-from] 原名
    [title] 标题
    [text] 正文
    [refs] 引用
    [by] 署名
    [tags] 标签
    [affects] 影响范围
    [url] 链接
    [found] 首个受影响的版本
    [fixed] 修复版本
    [announced] 宣布的版本
    [effective] 生效的版本
    [resolution] 解决方式
    [severity] 严重程度
    [score] 评分
    [cve] CVE
    [ghsa] GHSA
    [cvss] CVSS
    [lts] 长期支持
    [expected] 预计发布时间
    [active-until] 完全支持终止
    [end-of-life] 生命周期终止
    [extended-until] 延长支持终止
   *[other] { $key }
}
review-thing = { $state ->
    [added] 新增：{ $name }
    [removed] 移除：{ $name }
   *[changed] 修改：{ $name }
}
review-entry = { $text }（{ $component }，{ $category }）
review-notice = { $title }（{ $id }）
review-corrections = 更正
review-lifecycle = 生命周期
review-unreleased = 未发布的条目
review-pages = 页面
review-page = { $state ->
    [added] 新增了页面 { $path }。
    [redirected] 页面 { $path } 现在会跳转到另一个页面。
   *[removed] 页面 { $path } 已移除。
}
review-anchors = { $is_new ->
    [yes] { $path } 新增了 { $count } 个锚点：
   *[no] { $path } 移除了 { $count } 个锚点：
}
review-more = ……另有 { $count } 项，见 JSON 格式的审阅结果。
review-cut = 其余内容无法放入一条评论。JSON 格式的审阅结果包含全部内容。

## The frame of a page

layout-skip = 跳到正文
layout-skip-to-contents = 跳到“本页内容”
layout-contents = 本页内容
layout-previous = 上一页
layout-next = 下一页
layout-edit = 编辑此页
layout-feed = 版本订阅源
layout-credit = 使用 relbook 制作
layout-language = 语言
layout-menu = 菜单
layout-dark = 深色模式
layout-site = 网站
layout-breadcrumbs = 面包屑导航
layout-pager = 上一页和下一页
layout-links = 链接
layout-announcement = 公告
badge-older = 较旧
badge-preview = 预览
picker-newer-patch = 更新的补丁：{ $version }
picker-end = 生命周期终止：{ $end }
release-line-no-date = 日期未记录
release-line-draft = 尚未发布
release-line-reading-time = 阅读约需 { $minutes } 分钟
release-line-systems = 适用于 { $systems }
not-found-title = 找不到页面
not-found-text = 地址可能有误，或者页面已移动。
not-found-latest = 最新版本：{ $version }
search-supported = 支持的{ $title }
redirect-title = 正在重定向
redirect-text = 此页面已移至 { $link }。

## What scripts add to any page. Every page loads the messages whose ids start with script-.

script-copy = 复制
script-copied = 已复制
script-close = 关闭
script-today = 今天
script-stage = { $stage ->
   *[maintained] 目前维护中
    [fixes] 目前仅提供修复
    [extended] 目前处于延长支持期
    [ended] 已终止
}
script-search = 搜索
script-search-hint = 请输入词语、版本号或标识符的一部分。
script-search-failed = 无法加载搜索功能。
script-search-no-index = 无法加载搜索索引。
script-search-results = 搜索结果
script-search-more = 显示更多
script-no-match = 没有与“{ $typed }”匹配的内容。
script-search-count = { $has_more ->
    [yes] 前 { script-search-number }
   *[no] { script-search-number }
}
script-search-corrected = { $has_more ->
    [yes] “{ $terms }”的前 { script-search-number }
   *[no] “{ $terms }”的 { script-search-number }
}
script-search-number = { $count } 条结果

## The fields of the matrix and the upgrade guide

field-from = 起始版本
field-to = 目标版本
field-swap = 交换
field-system = 您的系统
field-hint = 输入名称的一部分
field-any = 任意
field-any-of-kind = { $kind }（任意）
field-components = 您使用的组件：{ $names }
field-all-components = 全部

## What the matrix and the upgrade guide share

answer-failed = 无法加载此内容。请刷新页面后重试。
answer-no-release = 不存在版本 { $name }。
answer-unknown = 没有任何版本列出“{ $name }”。结果未按其筛选。
fold-loading = 正在加载…
fold-open-all = 全部展开
fold-not-loaded = 还有内容尚未加载。打印前请选择“全部展开”。
fold-others = { $what ->
   *[changes] 与您的系统无关的 { $count } 项变更
    [breaking] 与您的系统无关的 { $count } 项破坏性变更
    [versions] 与您的系统无关的 { $count } 项版本号变更
    [steps] 与您的系统无关的 { $count } 个步骤
    [components] 与您的系统无关的 { $count } 个组件
    [issues] 与您的系统无关的 { $count } 个问题
}

## The matrix. $key is the reader's choice, such as a GPU, and $title its dataset's.

matrix-instead = 已改为显示 { $product } { $version }。
matrix-interrupted = 其间有些版本未列出它。
matrix-not-supported = 不支持：{ $product } { $version } 在此处没有为 { $key } 列出任何项。
matrix-not-listed = 未列出：{ $product } { $version } 在此处未提及 { $key }。
matrix-issues = 未解决的问题
matrix-no-issue = 没有未解决的问题提及 { $key }。
matrix-general-issues = 未指明 { $title } 的问题（{ $count }）

## The upgrade guide, which goes from the release $earlier to the release $version

guide-choose = 请选择两个不同的版本。
guide-title = 从 { $product } { $earlier } 到 { $version }。
guide-route = { $kind ->
   *[upgrade] 此次升级跨越 { guide-releases }。
    [back] 此次将回退 { guide-releases }。
    [branch] 此次跨越 { guide-releases }。{ $earlier } 位于另一个分支，因此 { $version } 可能缺少 { $others } 中的变更。
}
guide-releases = { $count } 个版本
guide-highlights = { guide-releases }的亮点
guide-support = 支持情况
guide-components = 组件版本号
guide-entries = 各组件的变更
guide-open-issues = { $version } 中未解决的问题
guide-none = 无。
guide-none-recorded = 未记录任何内容。
guide-no-changes = 没有变更。
guide-no-changes-for-you = 没有与您的系统相关的变更。
guide-dropped = 已移除
guide-moved = 已移至“{ $title }”
guide-earlier = 显示更早的变更（还剩 { guide-releases }）
guide-repeats = 这些版本仅重复了上文已列出的条目，或起始版本和目标版本都包含的条目。
