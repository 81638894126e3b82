package settings

import "encoding/json"

// Decode reads the settings from the data of the ConfigMap in which a controller has published them. A setting that
// the ConfigMap does not mention keeps its default. If the ConfigMap is damaged, Decode returns the defaults and an error.
func Decode(data map[string]string) (Settings, error) {
	published := Default()
	if err := json.Unmarshal([]byte(data[Key]), &published); err != nil {
		return Default(), err
	}
	return published, nil
}

// Encode returns the data of the ConfigMap in which a controller publishes its settings.
func (s Settings) Encode() (map[string]string, error) {
	encoded, err := json.Marshal(s)
	return map[string]string{Key: string(encoded)}, err
}
