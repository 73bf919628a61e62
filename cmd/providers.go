package cmd

import (
	"cmp"

	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/file"
	"github.com/acceptcheck/acceptcheck/providers/notion"
	"github.com/acceptcheck/acceptcheck/providers/slack"
	"github.com/acceptcheck/acceptcheck/providers/source"
	"github.com/acceptcheck/acceptcheck/providers/web"
)

// newProviders makes every provider from the settings as they now stand, and notes the secrets among those.
// To add a platform, add a line here, and below a method that reads its settings.
func (a *app) newProviders() providers.Set {
	return withPlatforms(
		feishu.New(a.feishuConfig()),
		slack.New(a.slackConfig()),
		notion.New(a.notionConfig()),
		source.New(a.sources, a.secrets),
	)
}

// withPlatforms returns these platforms, with the providers that need no settings.
func withPlatforms(platforms ...providers.Provider) providers.Set {
	return providers.Set{Platforms: platforms, Others: []providers.Provider{web.Provider{}, file.Provider{}}}
}

func (a *app) notionConfig() notion.Config {
	config := notion.Config{
		BaseURL:           a.setting("notion.base_url"),
		Token:             a.setting("notion.token"),
		RequestsPerMinute: a.setting("notion.requests_per_minute"),
	}
	a.secrets.Add(config.Token)
	return config
}

func (a *app) feishuConfig() feishu.Config {
	config := feishu.Config{
		BaseURL:      a.setting("feishu.base_url"),
		AppID:        a.setting("feishu.app_id"),
		AppSecret:    a.setting("feishu.app_secret"),
		UserToken:    a.setting("feishu.user_token"),
		ReaderTokens: a.listSetting("feishu.reader_tokens"),
		Secrets:      a.secrets,
	}
	a.secrets.Add(config.AppSecret, config.UserToken)
	a.secrets.Add(config.ReaderTokens...)
	return config
}

func (a *app) slackConfig() slack.Config {
	token, botToken := a.setting("slack.token"), a.setting("slack.bot_token")
	a.secrets.Add(token, botToken)
	return slack.Config{BaseURL: a.setting("slack.base_url"), Token: cmp.Or(token, botToken)}
}
