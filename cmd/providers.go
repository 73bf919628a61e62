package cmd

import (
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/file"
	"github.com/acceptcheck/acceptcheck/providers/web"
)

// newProviders lists every provider. To add a platform, add it here, with its settings.
func newProviders(feishuConfig feishu.Config) providers.Set {
	return providers.Set{
		Platforms: []providers.Provider{feishu.New(feishuConfig)},
		Others:    []providers.Provider{web.Provider{}, file.Provider{}},
	}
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
